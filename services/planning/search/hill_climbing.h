#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry HillClimbingPlanner();

}  // namespace lyceum::planning
