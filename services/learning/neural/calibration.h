// Smoothed targets make a softmax network too unsure, and overfitting makes it too sure. One
// factor on the outputs' sums, the sharpness, mends both without changing any decision.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "services/core/context.h"
#include "services/learning/neural/examples.h"

namespace lyceum::learning {

class Calibration {
 public:
  Calibration();

  // May be called for several networks of one kind.
  void Observe(const Network& network, const Examples& examples, std::span<const uint32_t> chosen,
               Context& context);

  // The one with the least log loss, or 1 if nothing was observed.
  float sharpness() const;
  // Summed over the examples, at that sharpness.
  double loss() const;

 private:
  static constexpr std::array kSharpnesses = {0.4F,  0.6F,  0.8F, 1.0F, 1.2F,
                                              1.45F, 1.75F, 2.2F, 3.0F, 4.5F};

  std::array<double, kSharpnesses.size()> losses_{};
};

void Sharpen(Network& network, float sharpness);

}  // namespace lyceum::learning
