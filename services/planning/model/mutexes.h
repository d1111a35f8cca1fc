#pragma once

#include <optional>
#include <vector>

#include "services/core/bits.h"
#include "services/core/context.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

// What the h² analysis knows of the states and actions that can occur on the way to the goal.
struct Mutexes {
  // Symmetric. Two facts without a bit here never hold together in such a state.
  BitMatrix compatible;
  // The other actions are in no plan.
  std::vector<ActionId> usable;
  bool proves_unsolvable = false;
};

// Finds the pairs of facts that are reachable from the initial state and, in turn, those from
// which the goal is (Alcázar and Torralba 2015), until that prunes no more. `budget` counts
// operations on words. Nothing if it does not suffice for the first forward pass.
std::optional<Mutexes> FindMutexes(const GroundTask& task, BitsView initial_state, uint64_t budget,
                                   Context& context);

}  // namespace lyceum::planning
