#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry BlindHeuristic();

}  // namespace lyceum::planning
