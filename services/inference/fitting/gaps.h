// The gaps of a row fall into clusters that share no table, and so are independent given the rest
// of the row. A cluster is small even where the network is too large for exact inference, and many
// rows have the same one.
#pragma once

#include <cstdint>
#include <vector>

#include "services/inference/fitting/observations.h"

namespace lyceum::inference {

struct GapCluster {
  // The observed states around the cluster, which some rows have in common.
  struct Case {
    uint32_t row;  // The first of them.
    uint32_t count;
  };

  std::vector<VariableId> variables;
  std::vector<uint32_t> tables;  // Those that have any of them.
  std::vector<Case> cases;
  // For each case and table, the cell where each of `variables` is in its first state.
  std::vector<uint32_t> corners;
};

struct GapClusters {
  std::vector<GapCluster> clusters;
  size_t bytes = 0;
};

// A gap with nothing observed below it is left out: it has no bearing on the likelihood, and would
// only slow EM down.
GapClusters FindGapClusters(const Network& network, const Observations& observations,
                            Context& context);

}  // namespace lyceum::inference
