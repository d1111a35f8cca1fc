// Learns a network's arcs, and then its tables.
//
// Gaps are filled in for the search, by stochastic structural EM: at first by each column's own
// frequencies, and then several times by Gibbs sampling from the network found so far. The tables
// and the scores come from EM on the rows as they are.
#pragma once

#include <optional>

#include "services/inference/fitting/scores.h"
#include "services/inference/structure/search.h"

namespace lyceum::inference {

struct Learned {
  Fitted fitted;
  // None if the context stopped before EM could start. The tables are then those of the filled
  // rows.
  std::optional<Scores> scores;
};

// The network gives the variables. If the context stops, the result is the best so far or else an
// error that means nothing.
absl::StatusOr<Learned> LearnNetwork(Network network, const Observations& observations,
                                     const SearchOptions& search, const Estimator& estimator,
                                     Context& context);

}  // namespace lyceum::inference
