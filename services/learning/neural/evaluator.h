// Runs a network on one row at a time without allocating, as a game's search does, and gives the
// gradient that temporal-difference learning needs. Each thread needs its own.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/learning/neural/network.h"

namespace lyceum::learning {

class Evaluator {
 public:
  // The network must outlive it. Its weights may change between evaluations.
  explicit Evaluator(const Network& network);

  // The outputs, which last until the next evaluation.
  std::span<const float> Evaluate(std::span<const float> inputs);
  // For inputs that are 1 at these indices and 0 elsewhere.
  std::span<const float> EvaluateSparse(std::span<const uint32_t> ones);

  // Adds `factor` times the gradient of one output of the last evaluation to `sum`, which is laid
  // out like the network's parameters, and may be them. Inputs of zero cost no work.
  void AddGradient(size_t output, float factor, std::span<float> sum);

 private:
  std::span<const float> FinishFromFirstLayer();
  void PassErrorsBack(size_t output);

  const Network& network_;
  // Between them, these hold the last inputs; one is empty.
  std::vector<float> inputs_;
  std::vector<uint32_t> ones_;
  std::vector<AlignedFloats> values_;  // For each layer.
  std::vector<AlignedFloats> errors_;  // The output's derivative by each unit's sum.
};

}  // namespace lyceum::learning
