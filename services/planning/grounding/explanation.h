#pragma once

#include <string>

#include "services/planning/grounding/relation.h"

namespace lyceum::planning {

// Why the goal is false among the reachable atoms: the first goal atom that is not one of them,
// and the chain of preconditions that nothing supplies, a line each.
std::string ExplainUnreachableGoal(const Database& database);

}  // namespace lyceum::planning
