#include "services/games/go/evaluator.h"

#include <cmath>

namespace lyceum::games {

Description GoAreaEvaluator::Describe() {
  return {"area",
          "Gives each point to the colour whose stones are nearer. It does not guide mcts."};
}

double GoAreaEvaluator::operator()(const Go::State& state) const {
  constexpr int kReach = 3;
  const auto& grid = game_.grid();
  Go::Stones held = state.stones;
  for (int step = 0; step < kReach; ++step) held.Spread(grid);
  const int lead = held.of[go::kBlack].Count() - held.of[go::kWhite].Count();
  return 0.99 * std::tanh(3 * (lead - game_.terms().komi) / grid.area());
}

}  // namespace lyceum::games
