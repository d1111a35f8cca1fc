#pragma once

#include <vector>

#include "services/planning/heuristics/heuristic.h"
#include "services/planning/search/planner.h"

namespace lyceum::planning {

// The first of each is the default, and the first optimal planner is the default optimal one.
const std::vector<PlannerEntry>& Planners();
const std::vector<HeuristicEntry>& Heuristics();

}  // namespace lyceum::planning
