// Plays one match. As in Dan Egnor's Iocaine Powder, it keeps score for each predictor, and for the
// guesses that the opponent is one or two steps ahead of that predictor, over several spans of
// time. Among so many, one always looks good by luck, so it leaves `habits` only for a clear lead.
#pragma once

#include <optional>

#include "services/core/random.h"
#include "services/games/prediction/predictors.h"

namespace lyceum::games::prediction {

class Thrower {
 public:
  struct Standing {
    std::optional<Throw> guess;
    double confidence = 0;
    uint32_t hits = 0;
    uint32_t guesses = 0;
  };
  struct Choice {
    Throw play = 0;
    std::optional<size_t> predictor;  // Nothing for a random throw.
    int second_guesses = 0;
  };

  // The game must outlive it.
  Thrower(const ThrowGame& game, size_t predictor, uint64_t seed);

  // These two are about the next round.
  const Choice& choice() const { return choice_; }
  const std::array<Standing, kAuto + 1>& standings() const { return standings_; }

  void Add(Throw own, Throw theirs);

 private:
  static constexpr std::array<double, 3> kMemories = {0.9, 0.98, 0.999};
  static constexpr int kLongestCycle = 3;

  // Sums of payoffs, each scaled so that luck alone gives it a spread of about 1.
  struct Score {
    void Add(int payoff);

    std::array<double, kMemories.size()> sums{};
  };
  struct Strategy {
    Throw play = 0;
    Score score;
  };

  void Think();
  Choice Pick() const;
  Throw Best(const Weights& values) const;
  Throw Answer(const Weights& forecast) const;
  Throw Further(Throw start, int steps) const {
    return static_cast<Throw>((start + steps) % game_.kinds());
  }

  const ThrowGame& game_;
  size_t followed_;
  Random random_;
  Throw drawn_ = 0;  // For this round: the throw that wins ties.
  Predictors predictors_;
  std::array<std::array<Strategy, kLongestCycle>, kAuto> strategies_{};
  Score own_score_;
  std::array<Standing, kAuto + 1> standings_{};
  Choice choice_;
};

}  // namespace lyceum::games::prediction
