#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry GreedyPlanner();

}  // namespace lyceum::planning
