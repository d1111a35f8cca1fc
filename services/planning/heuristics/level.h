#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry LevelHeuristic();

}  // namespace lyceum::planning
