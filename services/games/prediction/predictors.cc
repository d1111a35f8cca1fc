#include "services/games/prediction/predictors.h"

#include <algorithm>

namespace lyceum::games::prediction {

const std::vector<PredictorEntry>& PredictorEntries() {
  static const std::vector<PredictorEntry> entries = {
      {{"1-gram", "The opponent's most frequent throw."}},
      {{"2-gram", "What has most often followed the last throw."}},
      {{"3-gram", "What has most often followed the last two throws."}},
      {{"4-gram", "What has most often followed the last three throws."}},
      {{"5-gram", "What has most often followed the last four throws."}},
      {{"6-gram", "What has most often followed the last five throws."}},
      {{"mix", "The six n-grams, each weighted by its confidence."}},
      {{"suffix", "What followed the longest run of latest throws when it first occurred."}},
      {{"reaction", "As suffix, over the throws of both sides."}},
      {{"mirror", "What beats the throw that suffix would expect of the predictor itself."}},
      {{"habits", "A logistic model over many n-grams, which starts from what people tend to do."}},
      {{"auto", "Follows whichever predictor, or second-guess of one, has clearly done best."}},
  };
  return entries;
}

Weights Predictors::Echo::Forecast(std::span<const Throw> throws, size_t kinds) const {
  Weights weights{};
  const SuffixMatcher::Match match = matcher_.Longest();
  if (match.length == 0) return weights;
  const size_t rated = std::min(match.length, kLongestRated);
  const auto others = static_cast<double>(kinds - 1);
  // Even after many misses it still names that throw, since that is its whole idea.
  const double confidence =
      std::max((hits_[rated] + 2) / (tries_[rated] + 2 + others), 1.01 / (others + 1));
  std::fill_n(weights.begin(), kinds, (1 - confidence) / others);
  weights[throws[match.end]] = confidence;
  return weights;
}

void Predictors::Echo::Add(uint8_t symbol, std::span<const Throw> throws) {
  const SuffixMatcher::Match match = matcher_.Longest();
  const size_t rated = std::min(match.length, kLongestRated);
  ++tries_[rated];
  hits_[rated] += throws[match.end] == throws.back() ? 1 : 0;
  matcher_.Add(symbol);
}

Predictors::Predictors(const ThrowGame& game) : game_(game), habits_(game) {
  for (int n = 1; n <= kLongestGram; ++n) grams_.emplace_back(n, game.kinds());
}

Weights Predictors::Normalized(Weights weights) const {
  double total = 0;
  for (size_t kind = 0; kind < game_.kinds(); ++kind) {
    if (!theirs_.empty() && !game_.MayFollow(theirs_.back(), kind)) weights[kind] = 0;
    total += weights[kind];
  }
  for (size_t kind = 0; kind < game_.kinds() && total > 0; ++kind) weights[kind] /= total;
  return weights;
}

std::array<Weights, kAuto> Predictors::Forecasts() const {
  std::array<Weights, kAuto> all{};
  const size_t kinds = game_.kinds();
  for (size_t n = 0; n < grams_.size(); ++n) {
    std::ranges::copy(grams_[n].counts(), all[n].begin());
    all[n] = Normalized(all[n]);
    const double confidence = std::ranges::max(all[n]);
    for (size_t kind = 0; kind < kinds; ++kind) all[kMix][kind] += confidence * all[n][kind];
  }
  all[kSuffix] = suffix_.Forecast(theirs_, kinds);
  all[kReaction] = reaction_.Forecast(theirs_, kinds);
  // The next throw of the cycle beats one; on the grid, there is no best place to hide.
  if (game_.cycle() > 1) {
    all[kMirror] = mirror_.Forecast(own_, kinds);
    std::rotate(all[kMirror].begin(), all[kMirror].begin() + kinds - 1,
                all[kMirror].begin() + kinds);
  }
  for (const size_t index : {kMix, kSuffix, kReaction}) all[index] = Normalized(all[index]);
  all[kHabits] = habits_.chances();
  return all;
}

void Predictors::Add(Throw own, Throw theirs) {
  theirs_.push_back(theirs);
  own_.push_back(own);
  for (NGram& gram : grams_) gram.Add(theirs);
  suffix_.Add(theirs, theirs_);
  reaction_.Add(static_cast<uint8_t>(own * kMostKinds + theirs), theirs_);
  mirror_.Add(own, own_);
  habits_.Add(theirs);
}

}  // namespace lyceum::games::prediction
