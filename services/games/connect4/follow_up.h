// Proofs without search, after Allis's rules claimeven, baseinverse and aftereven ("A Knowledge-
// based Approach of Connect-Four", 1988).
//
// The player who has just moved, the follower, answers each move of the leader on the cell above
// it, and so gets the even rows. A playable cell that is itself on such a row is loose; the answer
// to one is another. That needs an even number of empty cells. With an odd number, the follower
// needs a threat on an odd row: it then takes the odd rows of that column, which never fills up.
#pragma once

#include <algorithm>

#include "services/games/connect4/lanes.h"

namespace lyceum::games::connect4 {

// Whether the leader, with these cells in the end, might make four before the follower does.
template <typename Cells>
Cells LeaderMayWin(const Cells& leader, const Cells& follower) {
  return InAnyDirection([&](int direction) {
    const Cells lines = LinesWithin(leader, direction);
    // Over a line of the follower's, a line can only be finished later.
    return direction == kUp ? lines : lines & Beneath(LinesWithin(follower, direction));
  });
}

// Not zero where following up is sure to score `target` or more. `count` stones are on the board,
// and `threats` are the follower's.
template <typename Cells>
Cells FollowUpScores(const Cells& follower, const Cells& taken, const Cells& threats, int count,
                     int target) {
  const Cells covered = Covered(taken);
  Cells answers = covered & kEvenRows;
  Cells is_possible = ~Cells{};
  if (count % 2 == 1) {
    const Cells odd_threats = threats & covered & kOddRows;
    const Cells above = kAllCells & ~Beneath(odd_threats & -odd_threats);
    answers ^= covered & (above >> (kRows - 1) & kBottomRow) * 0b111111;
    is_possible = IfAny(odd_threats);
  }
  const Cells reachable = Beneath(threats & answers);
  const Cells leader = ~follower & ~answers & reachable;
  const Cells holds = is_possible & ~IfAny(LeaderMayWin(leader, follower | answers));
  if (target <= 0) return holds;

  // The leader puts off the end by playing under a threat last. Each two cells left score a point.
  const Cells last_cells = kAllCells & ~reachable;
  const Cells left = Count(last_cells | (last_cells >> 1 & kAllCells));
  const Cells wins_by_threat = (static_cast<uint64_t>(2 * target - 1) - left) >> 63;
  const Bitboard early_rows = kBottomRow * (0b111111 >> std::min(2 * (target - 1), kRows));
  return holds & (wins_by_threat | Fours(follower | (answers & early_rows)));
}

}  // namespace lyceum::games::connect4
