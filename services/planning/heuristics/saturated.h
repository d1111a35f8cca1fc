#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry SaturatedHeuristic();

}  // namespace lyceum::planning
