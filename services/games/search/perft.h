#pragma once

#include "services/games/game.h"

namespace lyceum::games {

// The number of move sequences of exactly this length, chance's moves included. It checks a move
// generator against published counts, so repetition plays no part.
template <Game G>
uint64_t Perft(const G& game, const typename G::State& state, int depth, Context& context) {
  if (depth == 0) return 1;
  if (game.IsOver(state)) return 0;
  typename G::Moves moves;
  game.LegalMoves(state, moves);
  if (depth == 1) return moves.size();
  if (context.ShouldStop(moves.size() * 4)) return 0;
  uint64_t count = 0;
  for (const typename G::Move& move : moves) {
    const typename G::State next = game.After(state, move);
    if constexpr (requires { game.CountMoves(next); }) {
      count += depth == 2 ? game.CountMoves(next) : Perft(game, next, depth - 1, context);
    } else {
      count += Perft(game, next, depth - 1, context);
    }
  }
  return count;
}

}  // namespace lyceum::games
