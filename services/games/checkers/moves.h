// Generating and making moves. Captures that differ only in their path are different moves.
#pragma once

#include "services/core/fixed_list.h"
#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

// Twelve kings have at most 48 steps. Jumps keep a piece on one of four lattices of eight squares,
// and no filling of a lattice gives more than 32 captures.
inline constexpr size_t kMostMoves = 128;
using Moves = FixedList<Move, kMostMoves>;

// The mover's pieces that may go in a direction.
[[gnu::always_inline]] inline Squares Heading(const State& state, int step) {
  const Squares is_forward = (step > 0) == (state.mover == kBlack) ? ~Squares{0} : 0;
  return state.own & (state.kings | is_forward);
}

[[gnu::always_inline]] inline Squares Steppers(const State& state, int step) {
  return Heading(state, step) & Shifted(state.Empty(), -step);
}

[[gnu::always_inline]] inline Squares Jumpers(const State& state, int step) {
  return Heading(state, step) & Shifted(state.other & Shifted(state.Empty(), -step), -step);
}

[[gnu::always_inline]] inline Squares Steppers(const State& state) {
  return Steppers(state, 4) | Steppers(state, 5) | Steppers(state, -4) | Steppers(state, -5);
}

[[gnu::always_inline]] inline Squares Jumpers(const State& state) {
  return Jumpers(state, 4) | Jumpers(state, 5) | Jumpers(state, -4) | Jumpers(state, -5);
}

inline bool CanMove(const State& state) { return Steppers(state) != 0 || Jumpers(state) != 0; }

void AddMoves(const State& state, Moves& moves);
size_t CountMoves(const State& state);

[[gnu::always_inline]] inline State After(const State& state, Move move) {
  const Squares from = Only(move.from);
  const Squares to = Only(move.to);
  const Squares was_king = (state.kings >> move.from) & 1;
  // A man cannot come back to its own first row, so either row crowns it.
  const Squares crown = (was_king << move.to) | (to & (kCrowningRow[0] | kCrowningRow[1]));
  const int is_quiet = static_cast<int>(was_king) & (move.taken == 0 ? 1 : 0);
  return {.own = state.other ^ move.taken,
          .other = state.own ^ from ^ to,
          .kings = (state.kings & ~(from | move.taken)) | crown,
          .mover = state.mover ^ 1,
          .quiet_plies = (state.quiet_plies + 1) & -is_quiet};
}

}  // namespace lyceum::games::checkers
