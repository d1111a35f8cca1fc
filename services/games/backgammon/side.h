// One player's checkers, numbered as that player counts: from the bar, 25, down to 0, borne off.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace lyceum::games::backgammon {

inline constexpr int kOff = 0;
inline constexpr int kBar = 25;
inline constexpr int kCheckers = 15;

// A set of places, a bit each.
using Points = uint32_t;

constexpr Points Only(int point) { return Points{1} << point; }
constexpr Points Between(int lowest, int highest) { return Only(highest + 1) - Only(lowest); }
// Zero if there is none.
constexpr int Highest(Points points) { return std::bit_width(points | 1) - 1; }

inline constexpr Points kBoard = Between(1, 24);
inline constexpr Points kHome = Between(1, 6);

// The same point as the other player counts it.
constexpr int Opposite(int point) { return kBar - point; }
constexpr Points AllOpposite(Points points) {
  points = __builtin_bswap32(points & kBoard);
  points = (points & 0x0f0f0f0f) << 4 | (points >> 4 & 0x0f0f0f0f);
  points = (points & 0x33333333) << 2 | (points >> 2 & 0x33333333);
  points = (points & 0x55555555) << 1 | (points >> 1 & 0x55555555);
  return points >> (31 - kBar);
}

struct Side {
  std::array<uint8_t, kBar + 1> on = {kCheckers};
  uint16_t pips = 0;
  Points occupied = Only(kOff);
  Points stacked = Only(kOff);  // By two or more.

  void Shift(int from, int to) {
    const int left = --on[from];
    occupied &= ~(Points{left < 1} << from);
    stacked &= ~(Points{left < 2} << from);
    stacked |= occupied & Only(to);
    occupied |= Only(to);
    ++on[to];
    pips += to - from;
  }

  Points made() const { return stacked & kBoard; }
  Points blots() const { return occupied & ~stacked & kBoard; }
  int rearmost() const { return Highest(occupied); }
  bool has_finished() const { return pips == 0; }
};

// The player on roll, then the other.
using Sides = std::array<Side, 2>;

// Where the opponent of `other` may land, as that opponent counts.
inline Points OpenAgainst(const Side& other) { return kBoard & ~AllOpposite(other.made()); }

// What a side loses if the game ends now: 1, 2 for a gammon, or 3 for a backgammon.
inline int Stake(const Side& loser) {
  if (loser.on[kOff] > 0) return 1;
  return loser.rearmost() >= Opposite(6) ? 3 : 2;
}

}  // namespace lyceum::games::backgammon
