#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry LandmarkCountHeuristic();

}  // namespace lyceum::planning
