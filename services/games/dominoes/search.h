// Chooses a move without seeing the other hands: it samples deals that agree with what the player
// has seen, searches each as if all tiles lay open, and takes the move that is best on average.
#pragma once

#include "services/games/dominoes/dominoes.h"
#include "services/games/search/search.h"

namespace lyceum::games::dominoes {

using OpenSearch = std::function<SearchResult<Turn>(const Root<Dominoes>&, const SearchLimits&)>;

// `view` is the mover's. A search that `takes_depth` gets one, and any other a share of the nodes.
SearchResult<Turn> SearchDeals(const Dominoes& game, const Dominoes::State& view,
                               const OpenSearch& search, bool takes_depth,
                               const SearchLimits& limits, Context& context,
                               const DepthListener<Turn>& on_depth);

}  // namespace lyceum::games::dominoes
