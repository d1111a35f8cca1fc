// Planners that take several actions in one time step.
#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry GraphplanPlanner();
PlannerEntry SatPlanner();

}  // namespace lyceum::planning
