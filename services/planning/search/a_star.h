// Searches that find a cheapest plan.
#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry LazyAStarPlanner();
PlannerEntry AStarPlanner();
PlannerEntry UniformCostPlanner();

}  // namespace lyceum::planning
