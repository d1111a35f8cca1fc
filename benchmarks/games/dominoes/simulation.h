// Simulated hands, from which the networks are learnt and on which they are tested.
#pragma once

#include <cmath>

#include "services/games/dominoes/deals.h"
#include "services/games/dominoes/dominoes.h"

namespace lyceum::games::dominoes {

// Sheds doubles and heavy tiles, keeps open the numbers that it holds or that the next player
// lacks, and spares its partner. The noise makes it a crowd of such players rather than one.
inline Turn HabitualMove(const Hand& hand, const Turns& moves, Random& random) {
  if (moves.size() == 1) return moves[0];
  const Seat seat = hand.mover;
  const auto liking = [&](const Turn& move) {
    Hand after = hand;
    after.Play(move);
    double sum = 0.15 * PipsOf(Only(move.tile)) + (move.ends.first == move.ends.second ? 1.5 : 0);
    for (const int end : {after.open.first, after.open.second}) {
      sum += 0.7 * std::popcount(after.held[seat] & kSuits[end]) +
             (hand.passed_on[SeatAfter(seat, 1)] >> end & 1) -
             (hand.passed_on[SeatAfter(seat, 2)] >> end & 1);
    }
    return sum - 0.6 * std::log(-std::log(random.Fraction()));
  };
  std::array<double, kTiles + 1> likings{};
  std::ranges::transform(moves, likings.begin(), liking);
  return moves[std::max_element(likings.begin(), likings.begin() + moves.size()) - likings.begin()];
}

// A position before one of the turns of a hand, with every tile known.
inline Dominoes::State SimulatedPosition(Random& random) {
  const Dominoes game({});
  std::array<Tile, kTiles> tiles{};
  for (Tile tile = 0; tile < kTiles; ++tile) tiles[tile] = tile;
  random.Shuffle(tiles);
  Dominoes::State state{.leader = 0, .is_dealing = false};
  for (int i = 0; i < kTiles; ++i) state.hand.Reveal(i / kHandSize, tiles[i]);
  Dominoes::State picked;
  for (size_t turns = 1; Dominoes::PhaseOf(state) == Dominoes::Phase::kPlay; ++turns) {
    if (random.Below(turns) == 0) picked = state;
    Turns moves;
    game.LegalMoves(state, moves);
    state = game.After(state, HabitualMove(state.hand, moves, random));
  }
  return picked;
}

}  // namespace lyceum::games::dominoes
