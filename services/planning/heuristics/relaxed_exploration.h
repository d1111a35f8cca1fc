#pragma once

#include <cstdint>
#include <vector>

#include "services/planning/heuristics/bucket_queue.h"
#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

// The additive costs of Bonet and Geffner (2001): an operator costs its steps plus the sum of its
// conditions, and a node costs its cheapest operator. Most of the planner's time is spent here.
class RelaxedExploration {
 public:
  // Sums stop growing here, which keeps them from overflowing.
  static constexpr uint32_t kMaxCost = 100'000'000;

  explicit RelaxedExploration(AnalysedTask& task);

  // Explores until every goal has its cost. False if one cannot be reached.
  bool Run(BitsView state);

  // Zero exactly if the node is true in the state.
  uint32_t cost(FactId node) const { return costs_[node]; }
  // For a node that was reached and is not true in the state.
  OperatorId supporter(FactId node) const { return supporters_[node]; }

 private:
  // An operator's cost so far sits above the count of its unmet conditions, so that one addition
  // updates both and one copy resets all.
  using Tally = uint64_t;

  void Settle(FactId node, uint32_t cost);
  void Trigger(OperatorId op, uint32_t cost);

  const RelaxedTask& relaxed_;
  Context& context_;
  Bits is_goal_;
  size_t goal_count_;
  std::vector<Tally> fresh_tallies_;

  std::vector<Tally> tallies_;
  std::vector<uint32_t> costs_;
  std::vector<OperatorId> supporters_;
  std::vector<OperatorId> triggered_;
  BucketQueue<FactId> queue_;
  size_t goals_left_ = 0;
};

}  // namespace lyceum::planning
