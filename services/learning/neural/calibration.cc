#include "services/learning/neural/calibration.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "services/learning/neural/training.h"

namespace lyceum::learning {

// A prior, so that a few examples that happen to be all right do not make a network certain.
Calibration::Calibration() {
  std::ranges::transform(kSharpnesses, losses_.begin(),
                         [](float sharpness) { return 2 * std::pow(std::log(sharpness), 2); });
}

void Calibration::Observe(const Network& network, const Examples& examples,
                          std::span<const uint32_t> chosen, Context& context) {
  // A class that the network never saw must not outweigh all other examples.
  constexpr double kLeastProbability = 1e-4;
  Eigen::ArrayXf logs(network.output_count());
  ForEachOutput(network, examples, chosen, context, [&](size_t position, const float* outputs) {
    logs = Eigen::Map<const Eigen::ArrayXf>(outputs, logs.size()).log();
    logs -= logs.maxCoeff();
    for (size_t i = 0; i < kSharpnesses.size(); ++i) {
      const double wanted = std::exp(kSharpnesses[i] * logs[examples.labels[chosen[position]]]);
      losses_[i] -= std::log(wanted / (kSharpnesses[i] * logs).exp().sum() + kLeastProbability);
    }
  });
}

float Calibration::sharpness() const {
  return kSharpnesses[std::ranges::min_element(losses_) - losses_.begin()];
}

double Calibration::loss() const { return std::ranges::min(losses_); }

void Sharpen(Network& network, float sharpness) {
  for (float& weight : network.parameters().subspan(network.layers().back().offset))
    weight *= sharpness;
}

}  // namespace lyceum::learning
