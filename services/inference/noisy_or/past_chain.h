#pragma once

#include <cstdint>
#include <vector>

#include "services/core/context.h"
#include "services/core/jagged_array.h"
#include "services/core/random.h"
#include "services/inference/noisy_or/model.h"

namespace lyceum::inference {

// A Metropolis-Hastings chain over the causes of a model's past, given the evidence. Gates follow
// their causes and effects are summed out, since a chain that kept the states of either would
// stick.
class PastChain {
 public:
  // The model must outlive it.
  PastChain(const NoisyOrModel& model, uint64_t seed);

  // Proposes a state for each cause, and to put some in the place of others.
  void Sweep(Context& context);
  // That a node of the past is on, given the causes' present states.
  double ChanceOf(uint32_t node) const;

 private:
  struct Child {
    uint32_t node;
    double log_failure;
  };

  struct State {
    int supports = 0;    // For a cause 0 or 1; for a gate, its parents that are on.
    double log_off = 0;  // For an effect, given its parents.
    double likelihood = 1;
  };

  struct Cause {
    uint32_t node;
    double log_odds;
    double proposal;  // The chance to propose that it is on.
  };

  bool IsEffect(uint32_t node) const { return children_[node].empty(); }
  double LikelihoodOf(uint32_t effect, double log_off) const;
  void Support(uint32_t node, int change);
  // Turns these causes over, and back again unless the move is accepted.
  void Try(std::initializer_list<const Cause*> causes, double log_correction);

  const NoisyOrModel& model_;
  Random random_;
  JaggedArray<Child> children_;
  std::vector<State> states_;
  std::vector<Cause> causes_;  // Without those that are certain.
  std::vector<uint32_t> touched_;
  std::vector<double> old_likelihoods_;  // Of `touched_`.
  size_t effort_ = 0;
};

}  // namespace lyceum::inference
