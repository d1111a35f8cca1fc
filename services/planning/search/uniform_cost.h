#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry UniformCostPlanner();

}  // namespace lyceum::planning
