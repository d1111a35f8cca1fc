// A network of ReLU units over features, prepared for `IncrementalEvaluator`. Its first layer has a
// row of 16-bit integers for each level of each feature. Sums of integers are exact, so they can be
// updated without end, and do not depend on the order of the updates.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/learning/neural/features.h"
#include "services/learning/neural/network.h"

namespace lyceum::learning {

using AlignedShorts = std::vector<int16_t, boost::alignment::aligned_allocator<int16_t, 64>>;

// Widths are padded to a multiple of this.
inline constexpr size_t kUnitsPerBlock = 64;

struct QuantisedNetwork {
  // The network must have a hidden layer, and an input for each of the features' inputs.
  QuantisedNetwork(const Network& network, std::span<const Feature> features);

  size_t MemoryBytes() const;

  // A row for each input, padded to whole blocks, and then a row of biases.
  struct LaterLayer {
    size_t inputs;
    size_t width;
    AlignedFloats weights;
  };

  size_t feature_count;
  Levels highest{};
  std::vector<uint32_t> first_rows;  // Of each feature: that of its level zero.
  size_t width;
  // Each unit has a scale of its own, at which no levels make it overflow. The next layer undoes
  // it.
  AlignedShorts rows;
  AlignedShorts biases;
  std::vector<LaterLayer> later_layers;
  size_t output_count;
};

}  // namespace lyceum::learning
