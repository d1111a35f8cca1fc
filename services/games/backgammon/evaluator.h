#pragma once

#include "services/games/backgammon/backgammon.h"

namespace lyceum::games {

// Cubeless equity from a player's rules of thumb. It takes no account of dice already rolled.
struct BackgammonEvaluator {
  static Description Describe() {
    return {"classic",
            "Weighs the race, made points, blockades, shots at blots and gammon chances."};
  }

  explicit BackgammonEvaluator(const Backgammon& /*game*/) {}
  double operator()(const Backgammon::State& state) const;
};

}  // namespace lyceum::games
