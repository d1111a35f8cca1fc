#pragma once

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

HeuristicEntry MaxHeuristic();

}  // namespace lyceum::planning
