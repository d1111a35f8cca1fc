#pragma once

#include <vector>

#include "services/core/context.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

struct CostedPlan {
  std::vector<ActionId> actions;
  double cost;
};

// Tries to leave out each step of a plan, along with the later steps that then cannot be taken,
// and does so if the goal is still reached at no higher cost (Nakhost and Müller 2010). It gives
// up after a fixed amount of work, or when the context stops; the result is a plan either way.
CostedPlan RemoveRedundantActions(const GroundTask& task, std::vector<ActionId> plan,
                                  Context& context);

}  // namespace lyceum::planning
