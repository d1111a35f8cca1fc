// What a network learns from, and how its outputs are judged.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "services/learning/neural/network.h"

namespace lyceum::learning {

struct Examples {
  // Writes the inputs of these examples, a row each. Several threads may call it at once.
  std::function<void(std::span<const uint32_t> examples, Rows inputs)> write_inputs;
  // For each example, the output that should be 1. A lone sigmoid output should equal the label.
  std::span<const uint32_t> labels;
  // In place of labels, for softmax outputs: each example's probabilities. It then has no verdict.
  ConstRows chances;
};

struct Verdict {
  float loss;
  bool is_right;
};

Verdict Judge(const NetworkShape& shape, const float* outputs, uint32_t label);

// Writes `factor` times the loss's derivative by each output's sum. `smoothing` is the share of
// the target that is spread evenly over all classes.
void WriteErrors(const NetworkShape& shape, const float* outputs, uint32_t label, float smoothing,
                 float factor, float* errors);

struct Score {
  double loss_sum = 0;
  size_t right = 0;
  size_t count = 0;

  void Add(Verdict verdict) {
    loss_sum += verdict.loss;
    right += verdict.is_right ? 1 : 0;
    ++count;
  }
  double loss() const { return loss_sum / static_cast<double>(count); }
  double accuracy() const { return static_cast<double>(right) / static_cast<double>(count); }
};

}  // namespace lyceum::learning
