#pragma once

#include <cstdlib>

#include "services/games/connect4/connect4.h"
#include "services/games/connect4/follow_up.h"
#include "services/games/connect4/sideways_lines.h"

namespace lyceum::games::connect4 {

class ThreatEvaluator {
 public:
  static Description Describe() {
    return {"threats", "Weighs open lines, and threats by the rows on which they will be met."};
  }

  explicit ThreatEvaluator(const Connect4& /*game*/) {}

  double operator()(const Connect4::State& state) const {
    constexpr double kCertainWin = 0.95;
    constexpr int kTempo = 50;
    const Stones& stones = state.stones;
    const Side mover{stones.own, Threats(stones.own, stones.taken), RowsOf(state.count)};
    const Side other{stones.other(), Threats(stones.other(), stones.taken),
                     RowsOf(state.count + 1)};
    const auto other_scores = [&](int target) {
      return FollowUpScores(other.stones, stones.taken, other.threats, state.count, target) != 0;
    };
    const int lead = kTempo + Promise(mover, other) - Promise(other, mover);
    double value = 0.9 * lead / (std::abs(lead) + 150.0);
    if (other_scores(0)) value = other_scores(1) ? -kCertainWin : std::min(value, 0.0);
    return Connect4::ToMove(state) == 0 ? value : -value;
  }

 private:
  struct Side {
    Bitboard stones;
    Bitboard threats;
    Bitboard rows;
  };

  // The weights follow a logistic regression on solved random positions.
  static int Promise(const Side& side, const Side& opponent) {
    const Bitboard taken = side.stones | opponent.stones;
    const Bitboard begun =
        SidewaysLinesTouching(side.stones) & ~SidewaysLinesTouching(opponent.stones);
    const Bitboard halfway = begun & SidewaysLinesTouchingTwice(side.stones);
    uint64_t promise = 7 * Count(begun) + 13 * Count(halfway);
    if (side.rows == kOddRows) {
      // Lines that the first player gets even if the second follows up.
      const Bitboard due = ~SidewaysLinesTouching(Covered(taken) & kEvenRows);
      promise += 8 * Count(begun & due) + 11 * Count(halfway & due);
    }
    // Play in a column ends at a threat on its owner's rows, so those above it do not count.
    const Bitboard live = side.threats & Beneath(opponent.threats & opponent.rows);
    if (live != 0) {
      promise += 20 * Count(live & ~side.rows) + ((live & side.rows) != 0 ? 70 : 0) +
                 ((live & live >> 1) != 0 ? 30 : 0);
    }
    return static_cast<int>(promise);
  }
};

}  // namespace lyceum::games::connect4
