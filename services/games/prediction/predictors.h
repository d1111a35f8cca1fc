// All the ways of guessing the opponent's next throw, side by side.
#pragma once

#include "services/core/options.h"
#include "services/games/prediction/habits.h"
#include "services/games/prediction/suffix_matcher.h"

namespace lyceum::games::prediction {

inline constexpr int kLongestGram = 6;
// After the n-grams. The last one is no part of `Predictors`, but chooses among them.
enum PredictorIndex : uint8_t { kMix = kLongestGram, kSuffix, kReaction, kMirror, kHabits, kAuto };

struct PredictorEntry {
  Description description;
};
// By index.
const std::vector<PredictorEntry>& PredictorEntries();

class Predictors {
 public:
  explicit Predictors(const ThrowGame& game);

  // Each adds up to 1, or is all zero.
  std::array<Weights, kAuto> Forecasts() const;
  void Add(Throw own, Throw theirs);

 private:
  // Expects what followed the longest match, as firmly as matches of that length have been right.
  class Echo {
   public:
    Weights Forecast(std::span<const Throw> throws, size_t kinds) const;
    // `throws` already ends with the one that was to be guessed.
    void Add(uint8_t symbol, std::span<const Throw> throws);

   private:
    static constexpr size_t kLongestRated = 12;

    SuffixMatcher matcher_;
    std::array<double, kLongestRated + 1> hits_{};
    std::array<double, kLongestRated + 1> tries_{};
  };

  Weights Normalized(Weights weights) const;

  const ThrowGame& game_;
  std::vector<Throw> theirs_;
  std::vector<Throw> own_;
  std::vector<NGram> grams_;
  Echo suffix_;
  Echo reaction_;
  Echo mirror_;
  Habits habits_;
};

}  // namespace lyceum::games::prediction
