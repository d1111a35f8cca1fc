// All the work on bitboards that the solver does at one node, for all its moves at once.
#pragma once

#include <array>

#include "services/core/fixed_list.h"
#include "services/games/connect4/bounds_table.h"

namespace lyceum::games::connect4 {

// A position in which the player to move cannot win at once, but has a safe move.
struct Node {
  static Node At(const Stones& stones) {
    const Bitboard threats = Threats(stones.other(), stones.taken);
    return {stones, threats, SafeMoves(stones.taken, threats), std::popcount(stones.taken)};
  }

  Stones stones;
  Bitboard other_threats;
  Bitboard moves;  // The safe ones.
  int count;       // Of stones.
};

// By column; only those with a safe move mean anything.
struct Children {
  template <typename T>
  using ByColumn = std::array<T, kColumns + 1>;

  alignas(64) ByColumn<Bitboard> threats;  // Of the player who made the move.
  ByColumn<Bitboard> replies;
  ByColumn<int64_t> priorities;
  ByColumn<uint64_t> hashes;  // Their buckets are on the way to the cache.
};

enum class Finding : uint8_t { kReached, kMissed, kOpen };

// Whether the player to move reaches the score `target`, which must not need a win at once. If that
// is open, it fills in the children.
using Expander = Finding (*)(const Node& node, int target, const BoundsTable& table,
                             Children& children);

// The same code, compiled for each width of vector that this processor has. The widest is first.
FixedList<Expander, 3> UsableExpanders();

}  // namespace lyceum::games::connect4
