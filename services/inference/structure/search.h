// Iterated local search over orders of the variables. It finds a good graph, and proves nothing.
#pragma once

#include "services/inference/structure/families.h"

namespace lyceum::inference {

inline constexpr size_t kMaxLearnedVariables = 5000;

struct SearchOptions {
  Criterion criterion;
  ArcRules rules;
  double effort = 1;  // Scales how long it goes on after the last gain.
};

// Gives the network the best arcs that it finds, which are those so far if the context stops, and
// uniform tables. Returns their score. The observations have no gaps. A unit of work is one round
// of disturbing the order and climbing again.
absl::StatusOr<double> SearchForArcs(const Observations& observations, const SearchOptions& options,
                                     Network& network, Context& context);

}  // namespace lyceum::inference
