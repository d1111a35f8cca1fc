// A logistic model of a person's next throw, which goes on learning during a match.
//
// Its signs are how often each throw, and each step from one throw to the next, has come after
// what has just happened, in the whole match and lately; and whether a throw was made just now,
// since people who try to be random avoid repeating themselves.
#pragma once

#include "services/games/prediction/ngram.h"

namespace lyceum::games::prediction {

class Habits {
 public:
  static constexpr int kLongestThrowGram = 4;
  static constexpr int kLongestStepGram = 3;
  static constexpr size_t kRecentThrows = 4;
  static constexpr size_t kSigns = 2 * (kLongestThrowGram + kLongestStepGram) + kRecentThrows;
  using Coefficients = std::array<double, kSigns>;

  explicit Habits(const ThrowGame& game);
  Habits(const ThrowGame& game, const Coefficients& start, double rate);

  const Coefficients& coefficients() const { return coefficients_; }
  // They add up to 1.
  const Weights& chances() const { return chances_; }
  void Add(Throw next);

 private:
  void Predict();

  const ThrowGame& game_;
  Coefficients coefficients_;
  double rate_;
  std::vector<NGram> of_throws_;
  std::vector<NGram> of_steps_;
  std::vector<Throw> recent_;  // The latest first.
  std::array<Weights, kSigns> signs_{};
  Weights chances_{};
};

}  // namespace lyceum::games::prediction
