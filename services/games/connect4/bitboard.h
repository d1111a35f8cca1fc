// Sets of cells, a byte to a column from the left and a bit to a row from the bottom. The two spare
// bits of each byte keep lines from wrapping round. The templates take one set or a vector of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// Vectors pass only between functions that are compiled together, so their ABI does not matter.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace lyceum::games::connect4 {

using Bitboard = uint64_t;

inline constexpr int kColumns = 7;
inline constexpr int kRows = 6;
inline constexpr int kCells = kColumns * kRows;

inline constexpr Bitboard kBottomRow = 0x01'01'01'01'01'01'01;
inline constexpr Bitboard kAllCells = kBottomRow * 0b111111;
// Rows count from 1. When the board fills up evenly, the first player gets the odd ones.
inline constexpr Bitboard kOddRows = kBottomRow * 0b010101;
inline constexpr Bitboard kEvenRows = kBottomRow * 0b101010;

// A direction is the number of bits from one cell of a line to the next.
inline constexpr int kUp = 1;
inline constexpr int kFalling = 7;
inline constexpr int kAcross = 8;
inline constexpr int kRising = 9;

constexpr Bitboard ColumnCells(int column) { return Bitboard{0b111111} << (column * kAcross); }
// Those that favour the player who moves when `count` stones are on the board.
constexpr Bitboard RowsOf(int count) { return count % 2 == 0 ? kOddRows : kEvenRows; }
constexpr uint64_t Count(Bitboard cells) { return static_cast<uint64_t>(std::popcount(cells)); }

// The same for a key and its mirror image.
constexpr uint64_t SymmetricKey(uint64_t key) {
  return std::min(key, __builtin_bswap64(key) >> kAcross);
}

template <typename Cells>
constexpr Cells Playable(const Cells& taken) {
  return (taken + kBottomRow) & kAllCells;
}

// Empty, but not yet playable.
template <typename Cells>
constexpr Cells Covered(const Cells& taken) {
  return kAllCells & ~taken & ~Playable(taken);
}

// In each column, the cells under the lowest of these; all of it if there is none.
template <typename Cells>
constexpr Cells Beneath(const Cells& cells) {
  return ((cells | kBottomRow << kRows) - kBottomRow) & ~cells & kAllCells;
}

// A line is four cells in a row, and is named by its first. These lie wholly within `cells`.
template <typename Cells>
constexpr Cells LinesWithin(const Cells& cells, int direction) {
  const Cells pairs = cells & cells >> direction;
  return pairs & pairs >> 2 * direction;
}

constexpr auto InAnyDirection(auto find) {
  return find(kUp) | find(kFalling) | find(kAcross) | find(kRising);
}

template <typename Cells>
constexpr Cells Fours(const Cells& stones) {
  return InAnyDirection([&](int direction) { return LinesWithin(stones, direction); });
}

// The empty cells, playable or not, on which one more stone would make four.
template <typename Cells>
constexpr Cells Threats(const Cells& stones, const Cells& taken) {
  const Cells completing = InAnyDirection([&](int step) {
    const Cells two_before = stones << step & stones << 2 * step;
    if (step == kUp) return two_before & stones << 3;
    const Cells two_after = stones >> step & stones >> 2 * step;
    return (two_before & (stones << 3 * step | stones >> step)) |
           (two_after & (stones >> 3 * step | stones << step));
  });
  return completing & kAllCells & ~taken;
}

// All ones if there is any cell. Without a comparison, which not every vector unit has.
template <typename Cells>
constexpr Cells IfAny(const Cells& cells) {
  return -(-cells >> 63);
}

// The moves after which the other player, who has these threats, cannot win at once.
template <typename Cells>
constexpr Cells SafeMoves(const Cells& taken, const Cells& threats) {
  const Cells playable = Playable(taken);
  const Cells blocks = playable & threats;
  return (blocks | (playable & ~IfAny(blocks))) & ~IfAny(blocks & (blocks - 1)) & ~(threats >> 1);
}

// The stones on the board, and nothing of how they came there.
struct Stones {
  Bitboard own = 0;  // Of the player to move.
  Bitboard taken = 0;

  constexpr Bitboard other() const { return own ^ taken; }
  // The cell on which a stone would land; none in a full column.
  constexpr Bitboard Landing(int column) const { return Playable(taken) & ColumnCells(column); }
  constexpr Stones After(Bitboard cell) const { return {other(), taken | cell}; }
  constexpr bool CanWinAtOnce() const { return (Threats(own, taken) & Playable(taken)) != 0; }
  // Different for any two positions: no column's sum carries into the next.
  constexpr uint64_t Key() const { return own + taken; }
};

// Of winning with the next stone when `count` are on the board: 22 less the winner's stones.
constexpr int ScoreOfWinAt(int count) { return (kCells + 1 - count) / 2; }

}  // namespace lyceum::games::connect4
