#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry GoalCountHeuristic();

}  // namespace lyceum::planning
