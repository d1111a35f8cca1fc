#pragma once

#include <vector>

#include "services/planning/search/search_space.h"

namespace lyceum::planning {

// Tries to carry out a relaxed plan for real, one action at a time (Vidal 2004). Where the goals
// hardly interact, this covers hundreds of steps for the price of one evaluation.
class Lookahead {
 public:
  Lookahead(const GroundTask& task, const SearchSpace& space, Context& context)
      : task_(task),
        space_(space),
        context_(context),
        demand_(task.facts.size()),
        rank_(task.facts.size()) {}

  void Start(std::vector<Subgoal> relaxed_plan);
  // An applicable action that serves a pending subgoal, or none. `state` is complete.
  ActionId Next(BitsView state);

 private:
  size_t FindApplicable(BitsView state) const;
  size_t Repair(BitsView state);
  void Count(Subgoal subgoal, int change);

  const GroundTask& task_;
  const SearchSpace& space_;
  Context& context_;
  std::vector<Subgoal> pending_;
  std::vector<int> demand_;     // By fact: how many pending actions need it.
  std::vector<uint32_t> rank_;  // By fact, while repairing: its place in `pending_`, from 1.
  std::vector<ActionId> applicable_;
};

}  // namespace lyceum::planning
