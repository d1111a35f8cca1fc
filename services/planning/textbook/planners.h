// Planners for a course: simple, and with traces.
#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry PartialOrderPlanner();
PlannerEntry RegressionPlanner();
PlannerEntry NoisyClimbingPlanner();

}  // namespace lyceum::planning
