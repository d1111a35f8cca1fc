#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry AdditiveHeuristic();

}  // namespace lyceum::planning
