#include "services/learning/neural/td_lambda.h"

#include <algorithm>
#include <cmath>

namespace lyceum::learning {

TdLambda::TdLambda(Network& network, Settings settings)
    : network_(network),
      settings_(settings),
      evaluator_(network),
      traces_(network.output_count(), AlignedFloats(network.parameters().size())),
      errors_(network.output_count()) {}

void TdLambda::Step(const Transition& transition, float rate) {
  const auto& [inputs, rewards, next, is_reversed] = transition;
  // Below this a trace would soon be a denormal number, which is very slow on many processors.
  constexpr float kNegligible = 1e-18F;
  for (size_t k = 0; k < errors_.size(); ++k)
    errors_[k] = rewards[k] + (next.empty() ? 0 : settings_.discount * next[k]);
  const std::span<const float> outputs = evaluator_.Evaluate(inputs);
  const float fading = settings_.discount * settings_.lambda;
  for (size_t k = 0; k < errors_.size(); ++k) {
    const size_t output = is_reversed ? errors_.size() - 1 - k : k;
    errors_[k] -= outputs[output];
    for (float& trace : traces_[k]) trace = fading * (std::abs(trace) < kNegligible ? 0 : trace);
    evaluator_.AddGradient(output, 1, traces_[k]);
  }
  const std::span<float> weights = network_.parameters();
  for (size_t k = 0; k < errors_.size(); ++k)
    AddScaled(rate * errors_[k], traces_[k].data(), weights.size(), weights.data());
}

void TdLambda::ClearTraces() {
  for (AlignedFloats& trace : traces_) std::ranges::fill(trace, 0.0F);
}

}  // namespace lyceum::learning
