#include "services/learning/neural/examples.h"

#include <cmath>

namespace lyceum::learning {
namespace {

bool HasLoneSigmoid(const NetworkShape& shape) {
  return shape.output == Activation::kSigmoid && shape.sizes.back() == 1;
}

}  // namespace

Verdict Judge(const NetworkShape& shape, const float* outputs, uint32_t label) {
  if (HasLoneSigmoid(shape)) {
    const float miss = outputs[0] - static_cast<float>(label);
    return {miss * miss / 2, std::abs(miss) < 0.5F};
  }
  const size_t count = shape.sizes.back();
  const float wanted = outputs[label];
  uint32_t as_high = 0;
  for (size_t i = 0; i < count; ++i) as_high += outputs[i] >= wanted ? 1 : 0;
  if (shape.output == Activation::kSoftmax) return {-std::log(wanted), as_high == 1};
  float squares = 0;
  for (size_t i = 0; i < count; ++i) {
    const float miss = i == label ? wanted - 1 : outputs[i];
    squares += miss * miss;
  }
  return {squares / 2, as_high == 1};
}

void WriteErrors(const NetworkShape& shape, const float* outputs, uint32_t label, float smoothing,
                 float factor, float* errors) {
  const size_t count = shape.sizes.back();
  const bool is_lone = HasLoneSigmoid(shape);
  const float least_target = smoothing / static_cast<float>(is_lone ? 2 : count);
  for (size_t i = 0; i < count; ++i) errors[i] = factor * (outputs[i] - least_target);
  if (!is_lone || label == 1) errors[is_lone ? 0 : label] -= factor * (1 - smoothing);
  if (shape.output == Activation::kSigmoid)
    ScaleBySlope(Activation::kSigmoid, {outputs}, {errors}, 1, count);
}

}  // namespace lyceum::learning
