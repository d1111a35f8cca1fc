#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry BreadthFirstPlanner();

}  // namespace lyceum::planning
