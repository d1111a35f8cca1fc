// Monte Carlo tree search for Go, with RAVE (Gelly and Silver 2011): a move is also credited with
// the playouts in which it came later. It shares no tree with the general search, which copies a
// state for each move, keeps no such statistics, and proves values that Go is too large to reach.
#pragma once

#include "services/games/go/go.h"
#include "services/games/search/search.h"

namespace lyceum::games::go {

// Black's prospects, from the stones and the turn, on a board of at most 10 lines. It may be empty.
using Guide = std::function<double(const Go::State& state)>;

// Each move of a playout counts as a node. A budget too small for one playout gives a random move.
SearchResult<Go::Move> Search(const Go& game, const Go::State& state, const Guide& guide,
                              const SearchLimits& limits, Context& context,
                              const DepthListener<Go::Move>& on_depth);

}  // namespace lyceum::games::go
