// From a brief to checked tunes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/applications/composer/brief.h"
#include "services/applications/composer/critic.h"

namespace lyceum::composer {

struct Commission {
  uint64_t seed = 0;
  size_t candidates = 32;
  size_t count = 1;  // Of the best that are wanted.
};

struct Composition {
  Tune tune;
  Features features;
  double score;
  std::string abc;
};

struct Portfolio {
  std::vector<Composition> best;  // All different, and the best first. There may be too few.
  size_t candidates = 0;          // That the solver found.
};

// Each tune has been read back from its ABC and checked. If the context stops, they are the best so
// far. The candidates do not depend on the critic.
absl::StatusOr<Portfolio> Compose(const Brief& brief, const Critic& critic,
                                  const Commission& commission, Context& context);

}  // namespace lyceum::composer
