// Grounding has three stages: find what is reachable if deletes are ignored (reachability.h),
// instantiate those actions (action_grounder.h), and drop what cannot matter (relevance.h).
#pragma once

#include <string>
#include <variant>

#include "services/core/context.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

struct UnreachableGoal {
  std::string explanation;
};

// The result points into `lifted`, and means nothing if the context has stopped.
std::variant<GroundTask, UnreachableGoal> Ground(const pddl::Task& lifted, Context& context);

}  // namespace lyceum::planning
