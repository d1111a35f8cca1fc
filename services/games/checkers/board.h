// The board as bitboards. Squares are numbered from Black's side, and after every eighth comes a
// bit that is no square, so that each diagonal step is one shift, by 4 or by 5, and a step over
// the edge lands nowhere.
//
//     square             bit
//     .  1  .  2  .  3  .  4       .  0  .  1  .  2  .  3
//     5  .  6  .  7  .  8  .       4  .  5  .  6  .  7  .  (8)
//     .  9  . 10  . 11  . 12       .  9  . 10  . 11  . 12
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "services/games/game.h"

namespace lyceum::games::checkers {

using Squares = uint64_t;

inline constexpr Player kBlack = 0;
inline constexpr Player kWhite = 1;
inline constexpr int kSquareCount = 32;
inline constexpr int kMostPiecesASide = 12;
// Forty moves each without a capture or a man's move draw the game.
inline constexpr int kQuietPliesForDraw = 80;

constexpr int BitOf(int number) { return number - 1 + (number - 1) / 8; }
constexpr int NumberOf(int bit) { return bit + 1 - bit / 9; }
constexpr Squares Only(int bit) { return Squares{1} << bit; }
constexpr int LowestBit(Squares squares) { return std::countr_zero(squares); }

// The number that a square has when the board is turned so that `side` sits where Black does.
constexpr int SeenBy(Player side, int number) {
  return side == kBlack ? number : kSquareCount + 1 - number;
}

constexpr Squares SquaresOf(Player side, std::initializer_list<int> numbers) {
  Squares squares = 0;
  for (const int number : numbers) squares |= Only(BitOf(SeenBy(side, number)));
  return squares;
}

inline constexpr Squares kAllSquares = (Only(35) - 1) & ~(Only(8) | Only(17) | Only(26));
inline constexpr std::array<Squares, 2> kCrowningRow = {SquaresOf(kBlack, {29, 30, 31, 32}),
                                                        SquaresOf(kWhite, {29, 30, 31, 32})};

// As changes of the bit. Black's men take the first two, and White's the last two.
inline constexpr std::array<int, 4> kDirections = {4, 5, -4, -5};

// The result may hold bits that are no squares.
constexpr Squares Shifted(Squares squares, int step) {
  return step > 0 ? squares << step : squares >> -step;
}

struct State {
  Squares own = 0;  // Of the player to move.
  Squares other = 0;
  Squares kings = 0;
  Player mover = kBlack;
  int quiet_plies = 0;  // Since the last capture or man's move.

  Squares PiecesOf(Player side) const { return side == mover ? own : other; }
  Squares Empty() const { return kAllSquares ^ own ^ other; }
};

inline constexpr State kStart = {SquaresOf(kBlack, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}),
                                 SquaresOf(kWhite, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})};

struct Move {
  uint32_t taken;  // No piece on the edge can be taken, so these squares fit.
  uint8_t from;
  uint8_t to;
  // Two bits for each of the last eight jumps, the last lowest: its place in kDirections. No
  // capture has more than nine.
  uint16_t jumps;

  bool operator==(const Move&) const = default;
};

}  // namespace lyceum::games::checkers
