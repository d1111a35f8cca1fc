#pragma once

#include "services/games/dominoes/dominoes.h"

namespace lyceum::games {

// Both judge a hand in which every tile is known.

class DominoesEvaluator {
 public:
  explicit DominoesEvaluator(const Dominoes& game) : game_(game) {}

  static Description Describe() {
    return {"race",
            "Judges who will go out first, by tiles left and numbers held, and for how many pips."};
  }
  double operator()(const Dominoes::State& state) const;

 private:
  const Dominoes& game_;
};

class DominoesPipEvaluator {
 public:
  explicit DominoesPipEvaluator(const Dominoes& /*game*/) {}

  static Description Describe() {
    return {"pips", "The difference in pips. At depth 1 it sheds its heaviest tile."};
  }
  double operator()(const Dominoes::State& state) const {
    return (state.hand.PipsOfTeam(1) - state.hand.PipsOfTeam(0)) / 1000.0;
  }
};

}  // namespace lyceum::games
