// Guesses which move will prove a score at the least cost.
#pragma once

#include <array>

#include "services/games/connect4/outlook.h"
#include "services/games/connect4/sideways_lines.h"

namespace lyceum::games::connect4 {

// What a feature of a move is worth: to the first player holding out, to the first player winning,
// and the same for the second. They minimise node counts on random positions, by SPSA.
using Weights = std::array<int, 4>;

inline Lanes Priorities(const Node& node, const Outlook& outlook, int target) {
  const size_t role = node.count % 2 * 2 + (target > 0 ? 1 : 0);
  Lanes sum{};
  const auto add = [&](const Weights& weights, const Lanes& feature) {
    sum += Count(feature) * static_cast<uint64_t>(weights[role]);
  };
  const Stones& stones = node.stones;
  const Bitboard rows = RowsOf(node.count);
  const Lanes playable = Playable(outlook.taken);
  const Lanes useful = outlook.threats & ~(node.other_threats << 1);
  const Lanes lasting = useful & ~playable;
  add({99, 161, 106, 117}, lasting);
  add({274, 220, 28, 261}, lasting & rows & Beneath(node.other_threats & ~rows));
  add({175, 103, 170, 141}, useful & playable);
  add({152, 326, 28, 200}, useful & outlook.threats >> 1);
  add({-67, -78, -85, -61}, outlook.replies);
  add({-62, 60, 79, 85}, outlook.moves & rows);
  add({-286, -78, -189, -158}, outlook.moves << 1 & Threats(stones.own, stones.taken));
  add({116, 167, 202, 89}, lasting & playable << 1);

  const Lanes through_move = SidewaysLinesTouching(outlook.moves);
  const Lanes through_next = SidewaysLinesTouching(outlook.moves << 1);
  const Bitboard with_own = SidewaysLinesTouching(stones.own);
  const Bitboard with_other = SidewaysLinesTouching(stones.other());
  const Bitboard halfway_other = ~with_own & SidewaysLinesTouchingTwice(stones.other());
  const Bitboard covered = Covered(stones.taken);
  add({8, 46, -1, 11}, through_move & ~with_other);
  add({58, 85, 47, 64}, through_move & (with_own & ~with_other));
  add({9, 10, 38, 31}, through_move & ~with_own);
  add({50, 35, 24, -3}, through_move & (with_other & ~with_own));
  add({65, 40, 64, 50}, through_move & halfway_other);
  add({31, -9, 24, -12}, through_next & (with_other & ~with_own));
  add({-34, -49, 1, 40}, through_next & halfway_other);
  // Lines that a player would get by following up.
  add({68, 37, 24, 45}, through_move & ~(with_other | SidewaysLinesTouching(covered & ~rows)));
  add({16, -21, 58, 41}, through_move & ~(with_own | SidewaysLinesTouching(covered & rows)));
  return sum;
}

}  // namespace lyceum::games::connect4
