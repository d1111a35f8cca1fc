#pragma once

#include "services/games/go/go.h"

namespace lyceum::games::go {

// The stones that people would take off before counting: those whose points the other colour has at
// the end of most playouts. It is an estimate, and the same each time.
Go::Stones::Set DeadStones(const Go& game, const Go::State& state, Context& context);

}  // namespace lyceum::games::go
