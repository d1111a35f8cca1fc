// The rules of checker play.
#pragma once

#include <algorithm>

#include "services/core/fixed_list.h"
#include "services/games/backgammon/side.h"

namespace lyceum::games::backgammon {

struct Dice {
  uint8_t high;
  uint8_t low;

  bool is_double() const { return high == low; }
};

// One checker moved by one die.
struct Step {
  uint8_t from : 5;
  uint8_t die : 3;

  int to() const { return std::max(from - die, kOff); }
  bool operator==(const Step&) const = default;
};

// Steps in an order in which they can be made. Those that are not used have no die.
using Play = std::array<Step, 4>;
// There are 3060 ways to give four equal steps to 15 checkers.
using Plays = FixedList<Play, 3060>;

// Fills an empty list with one play for each position that the roll can lead to. The first is a
// quick guess at the best. If nothing can move, the one play has no steps.
void ListPlays(const Sides& sides, Dice dice, Plays& plays);

inline void MakeStep(Step step, Side& mover, Side& other) {
  const int to = step.to();
  mover.Shift(step.from, to);
  if (to != kOff && other.on[Opposite(to)] > 0) other.Shift(Opposite(to), kBar);
}

inline void MakePlay(const Play& play, Side& mover, Side& other) {
  for (const Step step : play) {
    if (step.die == 0) break;
    MakeStep(step, mover, other);
  }
}

}  // namespace lyceum::games::backgammon
