#include "services/games/backgammon/bearoff.h"

#include <algorithm>
#include <string_view>

namespace lyceum::games {
namespace shipped {
std::string_view backgammon_bearoffs();
}

namespace backgammon {
namespace {

// That one task is done before the other, where `head_start` is 1 if its side rolls first.
float DoneBefore(std::span<const uint16_t> task, std::span<const uint16_t> other, int head_start) {
  int64_t sum = 0;
  for (int roll = 0; roll < std::min(std::ssize(task), std::ssize(other) + head_start); ++roll) {
    const int64_t ends_now = task[roll] - (roll == 0 ? 0 : task[roll - 1]);
    sum += ends_now * (Bearoff::kCertain - (roll < head_start ? 0 : other[roll - head_start]));
  }
  return static_cast<float>(static_cast<double>(sum) / Bearoff::kCertain / Bearoff::kCertain);
}

}  // namespace

const Bearoff& BearoffOf(const Side& side) {
  return reinterpret_cast<const Bearoff*>(
      shipped::backgammon_bearoffs().data())[BearoffIndex(side)];
}

BearoffChances RaceToBearOff(const Sides& sides) {
  const Bearoff& us = BearoffOf(sides[0]);
  const Bearoff& them = BearoffOf(sides[1]);
  return {.win = DoneBefore(us.all_off, them.all_off, 1),
          .win_gammon = sides[1].on[kOff] == 0 ? DoneBefore(us.all_off, them.first_off, 1) : 0,
          .lose_gammon = sides[0].on[kOff] == 0 ? DoneBefore(them.all_off, us.first_off, 0) : 0};
}

}  // namespace backgammon
}  // namespace lyceum::games
