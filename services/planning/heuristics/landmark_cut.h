#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry LandmarkCutHeuristic();

}  // namespace lyceum::planning
