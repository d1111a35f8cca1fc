#include "services/learning/neural/features.h"

#include <algorithm>

namespace lyceum::learning {

size_t InputCount(std::span<const Feature> features) {
  size_t count = 0;
  for (const Feature& feature : features) count += feature.input_count();
  return count;
}

void WriteInputs(std::span<const Feature> features, const uint8_t* levels, float* inputs) {
  std::fill_n(inputs, InputCount(features), 0.0F);
  for (const Feature& feature : features) {
    feature.Write(*levels++, inputs);
    inputs += feature.input_count();
  }
}

}  // namespace lyceum::learning
