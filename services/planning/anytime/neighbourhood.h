#pragma once

#include <span>
#include <vector>

#include "services/planning/search/search_space.h"

namespace lyceum::planning {

// The cheapest plan that stays among the states nearest to those of `plan`, `breadth` of them
// around each (Nakhost and Müller 2010). It is `plan` if the context stops.
std::vector<ActionId> SearchNeighbourhood(AnalysedTask& task, std::span<const ActionId> plan,
                                          size_t breadth, SearchStatistics& statistics);

}  // namespace lyceum::planning
