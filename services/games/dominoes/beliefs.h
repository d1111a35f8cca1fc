// What a player may believe of the other hands. Counting uses all that the rules imply, and takes
// the players' choices to mean nothing. The networks have learnt what those choices say.
#pragma once

#include "services/games/dominoes/deals.h"
#include "services/games/dominoes/dominoes.h"

namespace lyceum::games::dominoes {

// The deals that counting allows. Each tile is weighted by how much more of its numbers the
// networks expect its holder to have, for the choices made. The viewer's tiles must be known in
// `view`.
Deals BelievedDeals(const Dominoes::State& view, Seat viewer);

}  // namespace lyceum::games::dominoes
