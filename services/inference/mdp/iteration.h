// What all solvers share: the values and the policy so far, and the rule for when to stop.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

// How much of a value of this size may be rounding.
inline double RoundingOf(double value) { return 1e-14 * value; }
double LargestSize(std::span<const double> values);

struct Iteration {
  // The least and the most that a pass added to any value.
  struct Change {
    double size() const { return std::max(most, -least); }

    double least;
    double most;
  };

  Iteration(const Model& given_model, double given_goal, Context& given_context);

  // Updates all values at once from the old ones, and makes the policy greedy.
  Change UpdateAll();
  // Counts and traces a pass. False if the solver should return: it has reached the goal, or the
  // context has stopped, or it `may_stall` and the residual no longer falls.
  bool Continues(double residual);
  // The goal, unless rounding rules that out.
  double ReachableGoal() const { return std::max(goal, RoundingOf(LargestSize(values))); }

  const Model& model;
  double goal;  // For the Bellman residual.
  Context& context;
  bool may_stall;  // Policy iteration then takes over.

  std::vector<double> values;
  Policy policy;
  uint64_t passes = 0;
  bool has_converged = false;
  std::optional<uint32_t> unbounded_state;  // At discount 1: it can gain without end.

  std::vector<double> spare;
  double residual_to_beat = 0;
  uint64_t passes_to_beat_it = 0;
};

// Each iteration is one update and `sweeps` more under the greedy policy; zero makes it value
// iteration. With `extrapolates`, it also jumps to the middle of MacQueen's bounds.
void IterateValues(Iteration& iteration, size_t sweeps, bool extrapolates);

// The states from which a good end is near come first. Empty if the model has no such end.
std::vector<uint32_t> OrderFromGoals(const Model& model);
// Modified policy iteration whose sweeps go in that order and in place, so each carries values far.
void IterateInOrder(Iteration& iteration, std::span<const uint32_t> order);

// Each state after all others that it leads to, or nothing if they form a cycle.
std::optional<std::vector<uint32_t>> BackwardOrder(const Model& model);
void PassBackward(Iteration& iteration, std::span<const uint32_t> order);

// Goes on from the present policy, which at discount 1 must end from every state.
void IteratePolicies(Iteration& iteration);

// For each state, those with a likely branch to it; or, with `every_branch`, with any.
JaggedArray<uint32_t> Predecessors(const Model& model, bool every_branch);

}  // namespace lyceum::mdp
