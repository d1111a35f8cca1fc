#include "services/inference/reinforcement/agent.h"

#include <cmath>

namespace lyceum::mdp {

uint32_t Agent::Choose(uint32_t state) const {
  double best = -HUGE_VAL;
  uint32_t chosen = model_.Choices(state).front();
  size_t ties = 0;
  for (const uint32_t choice : model_.Choices(state)) {
    const double hope = Hope({state, choice});
    if (hope < best) continue;
    ties = hope > best ? 1 : ties + 1;
    best = hope;
    if (ties == 1 || random_.Below(ties) == 0) chosen = choice;
  }
  return chosen;
}

Move Agent::Greedy(uint32_t state) const {
  const auto rank = [&](Move move) { return std::pair(tries_[move.choice] > 0, Value(move)); };
  Move best = {state, model_.Choices(state).front()};
  for (const uint32_t choice : model_.Choices(state)) {
    if (rank({state, choice}) > rank(best)) best.choice = choice;
  }
  return best;
}

double Agent::BestHope(uint32_t state) const {
  double best = -HUGE_VAL;
  for (const uint32_t choice : model_.Choices(state)) best = std::max(best, Hope({state, choice}));
  return best;
}

}  // namespace lyceum::mdp
