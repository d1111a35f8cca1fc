// What a game's network predicts: the probability of each payoff.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace lyceum::games {

inline constexpr size_t kMostPayoffs = 8;

// In the order of the payoffs, and zero beyond them.
using Chances = std::array<float, kMostPayoffs>;

// The payoffs that a game can end with. They rise, and each one's negative is among them.
class Payoffs {
 public:
  constexpr explicit Payoffs(std::span<const float> values) : values_(values) {}

  constexpr size_t size() const { return values_.size(); }

  float Mean(const Chances& chances) const {
    float mean = 0;
    for (size_t i = 0; i < size(); ++i) mean += chances[i] * values_[i];
    return mean;
  }

  // For the other side.
  Chances Reversed(const Chances& chances) const {
    Chances reversed{};
    std::reverse_copy(chances.begin(), chances.begin() + size(), reversed.begin());
    return reversed;
  }

  // One that lies between two payoffs, such as a draw, is shared between them.
  Chances Of(double payoff) const {
    size_t above = 1;
    while (above + 1 < size() && values_[above] < payoff) ++above;
    const double share = (payoff - values_[above - 1]) / (values_[above] - values_[above - 1]);
    Chances chances{};
    chances[above] = static_cast<float>(std::clamp(share, 0.0, 1.0));
    chances[above - 1] = 1 - chances[above];
    return chances;
  }

 private:
  std::span<const float> values_;
};

// For sums between -30 and 30.
inline Chances Softmax(std::span<const float> sums) {
  Chances chances{};
  float total = 0;
  for (size_t i = 0; i < sums.size(); ++i) total += chances[i] = std::exp(sums[i]);
  for (float& chance : chances) chance /= total;
  return chances;
}

// `share` of the way from the one to the other.
inline Chances Blend(Chances from, const Chances& to, float share) {
  for (size_t i = 0; i < kMostPayoffs; ++i) from[i] += share * (to[i] - from[i]);
  return from;
}

}  // namespace lyceum::games
