// The one-sided bear-off database: for each way to have up to 15 checkers at home, how many rolls
// it takes to bear them off when each play minimises the mean. tabulate/main.cc makes it during the
// build, so no move waits for it.
#pragma once

#include <span>

#include "services/games/backgammon/side.h"

namespace lyceum::games::backgammon {

// The probabilities, out of `kCertain`, to be done within one roll, two rolls, and so on.
struct Bearoff {
  static constexpr int kCertain = UINT16_MAX;

  std::array<uint16_t, 19> all_off;
  std::array<uint16_t, 5> first_off;  // By the plays that try for that, to save a gammon.
};

inline constexpr size_t kBearoffCount = 54'264;  // 21 choose 6.

inline bool IsHome(const Side& side) { return side.rearmost() <= 6; }

// Of a side that is home. Any step lowers it.
inline size_t BearoffIndex(const Side& side) {
  // How many ways there are to put fewer than so many checkers on so many points.
  static constexpr auto kWays = [] {
    std::array<std::array<uint16_t, kCheckers + 1>, 7> ways{};
    for (size_t checkers = 1; checkers <= kCheckers; ++checkers) {
      ways[0][checkers] = 1;
      for (size_t points = 1; points <= 6; ++points)
        ways[points][checkers] = ways[points - 1][checkers] + ways[points][checkers - 1];
    }
    return ways;
  }();
  size_t index = 0;
  size_t checkers = 0;
  for (size_t point = 6; point >= 1; --point) index += kWays[7 - point][checkers += side.on[point]];
  return index;
}

const Bearoff& BearoffOf(const Side& side);

// For the side on roll, when both are home.
struct BearoffChances {
  float win;
  float win_gammon;
  float lose_gammon;
};
BearoffChances RaceToBearOff(const Sides& sides);

}  // namespace lyceum::games::backgammon
