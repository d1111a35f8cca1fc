// Inputs that are described by a few small whole numbers, such as what stands on each square of a
// board. Each number is a level of its feature, and stands for one or more inputs of a network.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace lyceum::learning {

// At level zero all of a feature's inputs are zero. A level above `highest` counts as that.
struct Feature {
  // One input for each level from 1.
  static constexpr Feature Choice(uint8_t highest) { return {highest, highest, 0, true}; }
  // An input for "at least 1", and so on up to `steps`; then one of `slope` for each level beyond.
  static constexpr Feature Count(uint8_t highest, uint8_t steps, float slope = 1) {
    return {highest, steps, slope, false};
  }
  // One input, which grows by `slope` with each level.
  static constexpr Feature Amount(uint8_t highest, float slope) { return Count(highest, 0, slope); }

  size_t input_count() const { return steps + (highest > steps ? 1 : 0); }
  // Over inputs that are zero.
  void Write(uint8_t level, float* inputs) const {
    if (level > highest) level = highest;
    if (level > steps) inputs[steps] = slope * static_cast<float>(level - steps);
    const int last = level < steps ? level : steps;
    for (int step = is_choice && last > 0 ? last - 1 : 0; step < last; ++step) inputs[step] = 1;
  }

  uint8_t highest;
  uint8_t steps;
  float slope;
  bool is_choice;
};

inline constexpr size_t kMostFeatures = 512;

// A level for each feature. What follows them is ignored.
using Levels = std::array<uint8_t, kMostFeatures>;

size_t InputCount(std::span<const Feature> features);
// Writes all `InputCount` inputs.
void WriteInputs(std::span<const Feature> features, const uint8_t* levels, float* inputs);

}  // namespace lyceum::learning
