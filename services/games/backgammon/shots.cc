#include "services/games/backgammon/shots.h"

#include <algorithm>

namespace lyceum::games::backgammon {
namespace {

constexpr int kReach = 12;

// By the set of closed points ahead, of which the nearest is the highest bit.
const auto blocked_rolls = [] {
  std::array<uint8_t, Only(kReach)> table{};
  for (Points closed = 0; closed < table.size(); ++closed) {
    const auto stops = [&](int distance) { return (closed & Only(kReach - distance)) != 0; };
    for (int high = 1; high <= 6; ++high) {
      for (int low = 1; low <= high; ++low) {
        if (stops(high + low) || (stops(high) && stops(low))) table[closed] += high == low ? 1 : 2;
      }
    }
  }
  return table;
}();

Points ReachOfDouble(const Side& shooter, Points open, int die) {
  int steps = 4;
  Points reached = 0;
  if (shooter.on[kBar] > 0) {
    reached = Only(kBar - die) & open;
    steps = reached == 0 ? 0 : steps - shooter.on[kBar];
  }
  for (Points front = (shooter.occupied & kBoard) | reached; steps > 0; --steps) {
    front = front >> die & open;
    reached |= front;
  }
  return reached;
}

// With the dice played in this order.
Points Reach(const Side& shooter, Points open, int first, int second) {
  const Points on_board = shooter.occupied & kBoard;
  const Points landed = (shooter.on[kBar] > 0 ? Only(kBar) : on_board) >> first & open;
  if (landed == 0 || shooter.on[kBar] > 1) return landed;
  return landed | ((landed | on_board) >> second & open);
}

}  // namespace

Shots CountShots(const Side& shooter, Points open, Points targets) {
  Shots shots;
  targets &= Between(0, shooter.rearmost());
  if (targets == 0) return shots;
  const auto count = [&](Points reached, int rolls) {
    shots.rolls += (reached & targets) != 0 ? rolls : 0;
    shots.setback += rolls * Highest(reached & targets);
  };
#pragma GCC unroll 6
  for (int high = 1; high <= 6; ++high) {
    count(ReachOfDouble(shooter, open, high), 1);
#pragma GCC unroll 5
    for (int low = 1; low < high; ++low)
      count(Reach(shooter, open, high, low) | Reach(shooter, open, low, high), 2);
  }
  return shots;
}

int BlockedRolls(int point, Points open) {
  const uint64_t closed = kBoard & ~open;
  return blocked_rolls[closed << kReach >> point & (blocked_rolls.size() - 1)];
}

int MostBlockedRolls(Points open) {
  int most = 0;
  for (int point = 18; point <= kBar; ++point) most = std::max(most, BlockedRolls(point, open));
  return most;
}

}  // namespace lyceum::games::backgammon
