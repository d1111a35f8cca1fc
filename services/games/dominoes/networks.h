// The Bayesian network about one number, as a player sees the other three.
//
// The unseen tiles of the number are shared out among them in turn, by how many tiles each has
// left. How many a player holds then explains what that player did with the number: passed on it,
// left it open, played on it, or played at the other end instead.
#pragma once

#include "services/games/dominoes/dominoes.h"
#include "services/inference/networks/network.h"

namespace lyceum::games::dominoes {

// With its arcs, and uniform tables.
inference::Network BlankNetwork(int number);

// How many unseen tiles of the number a player holds, who is 1, 2 or 3 seats after the viewer.
inference::VariableId HeldBy(int steps);

// What the viewer knows, for each number's network. The viewer's own tiles must be known.
std::array<inference::Evidence, kNumbers> Observe(const Dominoes::State& view, Seat viewer);
// Leaves only what follows from the rules.
inference::Evidence WithoutChoices(inference::Evidence evidence);

}  // namespace lyceum::games::dominoes
