#pragma once

#include "services/games/pacman/pacman.h"
#include "services/games/pacman/routes.h"

namespace lyceum::games {

struct ScoreEvaluator {
  static Description Describe() { return {"score", "The game's score so far."}; }

  explicit ScoreEvaluator(const Pacman& /*game*/) {}
  double operator()(const Pacman::State& state) const { return state.score; }
};

// It credits the bonus for winning in advance, so that being caught costs that too. Distance to
// food always counts for less than one pellet, so that eating never looks worse than waiting.
class ForagerEvaluator {
 public:
  static Description Describe() {
    return {"forager", "Seeks the nearest food, hunts scared ghosts, and avoids being cornered."};
  }

  explicit ForagerEvaluator(const Pacman& game);
  double operator()(const Pacman::State& state);

 private:
  int StepsToFood(const Pacman::State& state, const pacman::Routes::Distances& pacman) const;
  double Danger(const Pacman::State& state, const pacman::Routes::Distances& pacman);

  const pacman::Layout& layout_;
  pacman::Routes routes_;
  double cornered_cost_;  // Less against random ghosts, which often let him go.
};

}  // namespace lyceum::games
