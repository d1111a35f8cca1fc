// Finds a plan, and then cheaper ones until it is stopped.
#pragma once

#include "services/planning/search/planner.h"

namespace lyceum::planning {

PlannerEntry AnytimePlanner();

}  // namespace lyceum::planning
