#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry FfHeuristic();

}  // namespace lyceum::planning
