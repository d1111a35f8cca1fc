#pragma once

#include <cmath>
#include <numbers>

#include "services/core/random.h"

namespace lyceum {

// A draw with mean 0 and variance 1, by the method of Box and Muller.
inline double DrawNormal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.Fraction()));
  return radius * std::cos(2 * std::numbers::pi * random.Fraction());
}

}  // namespace lyceum
