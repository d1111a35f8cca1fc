// Copies of a tune that break one rule each, for the critic to tell from the tune.
#pragma once

#include <string_view>
#include <vector>

#include "services/applications/composer/music.h"
#include "services/core/random.h"

namespace lyceum::composer {

struct Variant {
  std::string_view rule;
  Tune tune;
};

// One for each of the seven rules, less any that leaves the tune as it is. There is always one.
std::vector<Variant> RuleBreakingVariants(const Tune& tune, Random& random);

}  // namespace lyceum::composer
