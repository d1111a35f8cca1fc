// Runs a network on levels that differ little from one call to the next, as a search's positions
// do: the first layer costs only the features that have changed. The result depends on the levels
// alone, and is the same at every vector width. Each thread needs its own.
#pragma once

#include "services/learning/neural/quantised_network.h"

namespace lyceum::learning {

class IncrementalEvaluator {
 public:
  struct Memory {
    Levels levels{};
    AlignedShorts sums;    // The first layer's, for those levels.
    AlignedFloats values;  // Room for the inputs of each later layer, and then the outputs.
  };

  // The network must outlive it.
  explicit IncrementalEvaluator(const QuantisedNetwork& network);

  // The outputs' sums, before their activation and between -30 and 30. They last until the next
  // call.
  std::span<const float> Evaluate(const Levels& levels) {
    return {kernel_(*network_, levels, memory_), network_->output_count};
  }

 private:
  const QuantisedNetwork* network_;
  const float* (*kernel_)(const QuantisedNetwork&, const Levels&, Memory&);
  Memory memory_;
};

}  // namespace lyceum::learning
