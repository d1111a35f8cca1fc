// Trains one network on several threads. Sharing a step would move most of the weights between the
// processor's caches, which takes longer than the step. So each thread trains a copy of its own on
// its part of each batch, and after a round of steps the copies are averaged (local SGD).
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "services/core/context.h"
#include "services/learning/neural/team.h"
#include "services/learning/neural/trainer.h"

namespace lyceum::learning {

struct Step {
  std::span<const uint32_t> batch;
  float rate;
};

class Replicas {
 public:
  // Uses as many of the threads as pay. With one, it is a plain `Trainer`.
  Replicas(Network& network, const StepSettings& settings, size_t threads);

  static size_t CountFor(const NetworkShape& shape, const StepSettings& settings, size_t threads);

  size_t steps_per_round() const { return steps_per_round_; }
  // Returns how each example fared, in their order, or nothing if the context stopped.
  std::span<const Verdict> Take(std::span<const Step> round, const Examples& examples,
                                Context& context);

 private:
  void TakeShare(size_t share, std::span<const Step> round, const Examples& examples,
                 Context& context);
  void AverageShare(size_t share);

  Team team_;
  size_t steps_per_round_ = 1;
  std::deque<Network> copies_;
  std::vector<std::span<float>> parameters_;  // The network's, then its copies'.
  std::vector<Trainer> trainers_;
  std::vector<Verdict> verdicts_;
};

}  // namespace lyceum::learning
