// Sets of the lines that are not upright, for counting them. They fit in one word, since all start
// in the left four columns, rising ones in the lower rows and falling ones in the upper.
#pragma once

#include "services/games/connect4/bitboard.h"

namespace lyceum::games::connect4 {

// `find` gives the first cells of the lines in one direction.
constexpr auto SidewaysLines(auto find) {
  const auto on_board = [&](int direction) {
    return find(direction) & LinesWithin(kAllCells, direction);
  };
  return on_board(kAcross) << 32 | on_board(kRising) | on_board(kFalling);
}

template <typename Cells>
constexpr Cells SidewaysLinesTouching(const Cells& cells) {
  return SidewaysLines([&](int direction) {
    const Cells either = cells | cells >> direction;
    return either | either >> 2 * direction;
  });
}

constexpr Bitboard SidewaysLinesTouchingTwice(Bitboard cells) {
  return SidewaysLines([&](int direction) {
    const Bitboard either = cells | cells >> direction;
    const Bitboard both = cells & cells >> direction;
    return both | both >> 2 * direction | (either & either >> 2 * direction);
  });
}

}  // namespace lyceum::games::connect4
