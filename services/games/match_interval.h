#pragma once

#include <cmath>

#include "services/games/match.h"

namespace lyceum::games {

// Wilson's interval, over pairs, since the two games of a pair are not independent. Its variance is
// the largest that the score allows, so it errs on the wide side.
inline void AddInterval(MatchResult& result, double pairs) {
  constexpr double kZ = 1.959964;
  const double pull = kZ * kZ / pairs;
  const double middle = (result.score + pull / 2) / (1 + pull);
  const double reach =
      kZ * std::sqrt(result.score * (1 - result.score) / pairs + pull / (4 * pairs)) / (1 + pull);
  result.lowest = std::max(middle - reach, 0.0);
  result.highest = std::min(middle + reach, 1.0);
}

}  // namespace lyceum::games
