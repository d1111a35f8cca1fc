// Numbers the positions of a few pieces. A position and its mirror image with the colours swapped
// share a number, and a few numbers stand for no position, since two pieces would share a square.
#pragma once

#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

inline constexpr int kEndgamePieces = 4;

// Whether it has few enough pieces, and no man that was set up on its last row.
inline bool IsEndgame(const State& state) {
  Squares left = state.own | state.other;
  for (int i = 0; i < kEndgamePieces; ++i) left &= left - 1;
  if (left != 0) return false;
  const Squares on_last_row =
      (state.own & kCrowningRow[state.mover]) | (state.other & kCrowningRow[1 - state.mover]);
  return (on_last_row & ~state.kings) == 0;
}

// Positions with fewer pieces come first; this many have up to `pieces`.
size_t IndexCount(int pieces);

// For an endgame in which each side has a piece.
size_t IndexOf(const State& state);

// Black is to move.
std::optional<State> StateAt(size_t index);

}  // namespace lyceum::games::checkers
