#include "services/games/prediction/thrower.h"

#include <algorithm>
#include <cmath>

namespace lyceum::games::prediction {
namespace {

// In spreads of luck.
constexpr double kClearLead = 2.5;
constexpr double kOutguessed = -2.5;

}  // namespace

void Thrower::Score::Add(int payoff) {
  for (size_t i = 0; i < sums.size(); ++i)
    sums[i] = kMemories[i] * sums[i] + std::sqrt(1 - kMemories[i] * kMemories[i]) * payoff;
}

Thrower::Thrower(const ThrowGame& game, size_t predictor, uint64_t seed)
    : game_(game), followed_(predictor), random_(seed), predictors_(game) {
  Think();
}

void Thrower::Add(Throw own, Throw theirs) {
  for (Standing& standing : standings_) {
    standing.guesses += standing.guess ? 1 : 0;
    standing.hits += standing.guess == theirs ? 1 : 0;
  }
  for (auto& of_predictor : strategies_) {
    for (Strategy& strategy : std::span(of_predictor).first(game_.cycle()))
      strategy.score.Add(game_.Payoff(strategy.play, theirs));
  }
  own_score_.Add(game_.Payoff(own, theirs));
  predictors_.Add(own, theirs);
  Think();
}

Throw Thrower::Best(const Weights& values) const {
  Throw best = drawn_;
  for (size_t kind = 0; kind < game_.kinds(); ++kind) {
    if (values[kind] > values[best] + 1e-12) best = kind;
  }
  return best;
}

Throw Thrower::Answer(const Weights& forecast) const {
  if (game_.kinds() != 3) return Best(forecast);
  Weights gains{};
  for (Throw own = 0; own < 3; ++own)
    gains[own] = forecast[(own + 2) % 3] - forecast[(own + 1) % 3];
  return Best(gains);
}

Thrower::Choice Thrower::Pick() const {
  Choice best{strategies_[kHabits][0].play, kHabits};
  const Score& usual = strategies_[kHabits][0].score;
  double most = kClearLead;
  for (size_t predictor = 0; predictor < kAuto; ++predictor) {
    for (int steps = 0; steps < game_.cycle(); ++steps) {
      const Strategy& strategy = strategies_[predictor][steps];
      for (size_t i = 0; i < kMemories.size(); ++i) {
        const double lead = strategy.score.sums[i] - usual.sums[i];
        if (lead <= most) continue;
        most = lead;
        best = {strategy.play, predictor, steps};
      }
    }
  }
  // On the grid most guesses miss, so losing says nothing.
  const bool is_outguessed = game_.cycle() > 1 && own_score_.sums[1] < kOutguessed;
  return is_outguessed ? Choice{drawn_} : best;
}

void Thrower::Think() {
  drawn_ = static_cast<Throw>(random_.Below(game_.kinds()));
  const std::array<Weights, kAuto> forecasts = predictors_.Forecasts();
  for (size_t predictor = 0; predictor < kAuto; ++predictor) {
    const Throw guess = Best(forecasts[predictor]);
    Standing& standing = standings_[predictor];
    standing.confidence = forecasts[predictor][guess];
    standing.guess = standing.confidence > 0 ? std::optional(guess) : std::nullopt;
    const Throw answer = Answer(forecasts[predictor]);
    for (int steps = 0; steps < game_.cycle(); ++steps)
      strategies_[predictor][steps].play = Further(answer, steps);
  }
  const Choice picked = Pick();
  const Standing source = picked.predictor ? standings_[*picked.predictor] : Standing();
  standings_[kAuto].confidence = source.confidence;
  standings_[kAuto].guess =
      source.guess ? std::optional(Further(*source.guess, picked.second_guesses)) : std::nullopt;
  choice_ = followed_ == kAuto ? picked : Choice{strategies_[followed_][0].play, followed_};
}

}  // namespace lyceum::games::prediction
