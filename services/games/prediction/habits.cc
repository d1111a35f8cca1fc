#include "services/games/prediction/habits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lyceum::games::prediction {
namespace {

// From `prediction_fit`, on one half of Brockbank and Vul's games between people.
constexpr Habits::Coefficients kUsual = {0.16, 0.02,  0.14, 0.09, 0.31, 0.29,  0.19,  0.12,  -0.18,
                                         0.17, -0.00, 0.23, 0.20, 0.10, -0.21, -0.23, -0.10, -0.06};
constexpr double kRate = 0.01;
constexpr float kShortMemory = 0.9F;
constexpr float kImaginedCount = 2.5F;

}  // namespace

Habits::Habits(const ThrowGame& game) : Habits(game, kUsual, kRate) {}

Habits::Habits(const ThrowGame& game, const Coefficients& start, double rate)
    : game_(game), coefficients_(start), rate_(rate) {
  for (const float memory : {1.0F, kShortMemory}) {
    for (int n = 1; n <= kLongestThrowGram; ++n) of_throws_.emplace_back(n, game.kinds(), memory);
    for (int n = 1; n <= kLongestStepGram; ++n) of_steps_.emplace_back(n, game.kinds(), memory);
  }
  Predict();
}

void Habits::Add(Throw next) {
  for (size_t i = 0; i < kSigns; ++i) {
    const double expected = std::inner_product(chances_.begin(), chances_.begin() + game_.kinds(),
                                               signs_[i].begin(), 0.0);
    coefficients_[i] += rate_ * (signs_[i][next] - expected);
  }
  for (NGram& gram : of_throws_) gram.Add(next);
  if (!recent_.empty()) {
    for (NGram& gram : of_steps_) gram.Add(game_.Step(recent_.front(), next));
  }
  if (recent_.size() == kRecentThrows) recent_.pop_back();
  recent_.insert(recent_.begin(), next);
  Predict();
}

void Habits::Predict() {
  Weights sums{};
  for (size_t kind = 0; kind < game_.kinds(); ++kind) {
    size_t i = 0;
    const auto add = [&](double sign) {
      signs_[i][kind] = sign;
      sums[kind] += coefficients_[i++] * sign;
    };
    const Throw step = recent_.empty() ? 0 : game_.Step(recent_.front(), kind);
    for (const NGram& gram : of_throws_) add(std::log(gram.counts()[kind] + kImaginedCount));
    for (const NGram& gram : of_steps_) add(std::log(gram.counts()[step] + kImaginedCount));
    for (size_t ago = 0; ago < kRecentThrows; ++ago)
      add(ago < recent_.size() && recent_[ago] == kind ? 1 : 0);
    if (!recent_.empty() && !game_.MayFollow(recent_.front(), kind)) sums[kind] = -HUGE_VAL;
  }
  const double most = *std::max_element(sums.begin(), sums.begin() + game_.kinds());
  double total = 0;
  for (size_t kind = 0; kind < game_.kinds(); ++kind)
    total += chances_[kind] = std::exp(sums[kind] - most);
  for (double& chance : chances_) chance /= total;
}

}  // namespace lyceum::games::prediction
