// A word for each column, so that all moves of a position are worked on at once.
#pragma once

#include <array>
#include <cstdint>

#include "services/games/connect4/bitboard.h"

namespace lyceum::games::connect4 {

inline constexpr int kLanes = 8;
using Lanes = uint64_t __attribute__((vector_size(kLanes * sizeof(uint64_t))));

inline constexpr Lanes kColumnOfLane = {ColumnCells(0), ColumnCells(1), ColumnCells(2),
                                        ColumnCells(3), ColumnCells(4), ColumnCells(5),
                                        ColumnCells(6)};

inline Lanes Count(const Lanes& cells) {
  auto words = __builtin_bit_cast(std::array<uint64_t, kLanes>, cells);
#pragma GCC unroll 1  // Only as a loop does it become one instruction, where there is one.
  for (uint64_t& word : words) word = Count(word);
  return __builtin_bit_cast(Lanes, words);
}

inline bool Any(const Lanes& cells) {
  const auto half = __builtin_shufflevector(cells, cells, 0, 1, 2, 3) |
                    __builtin_shufflevector(cells, cells, 4, 5, 6, 7);
  const auto quarter =
      __builtin_shufflevector(half, half, 0, 1) | __builtin_shufflevector(half, half, 2, 3);
  return (quarter[0] | quarter[1]) != 0;
}

}  // namespace lyceum::games::connect4
