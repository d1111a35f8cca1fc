#pragma once

#include <cstdlib>

#include "services/games/checkers/board.h"

namespace lyceum::games {
class Checkers;
}

namespace lyceum::games::checkers {

// Black's advantage, where a man is worth about 100.
int Advantage(const State& state);

struct Evaluator {
  static Description Describe() {
    return {
        "classic",
        "Weighs material, the back rank, the centre, safe moves, runaway men and trapped kings."};
  }

  explicit Evaluator(const Checkers& /*game*/) {}
  double operator()(const State& state) const {
    const int advantage = Advantage(state);
    return advantage / (std::abs(advantage) + 1000.0);
  }
};

}  // namespace lyceum::games::checkers
