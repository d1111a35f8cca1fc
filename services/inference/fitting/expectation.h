// The E step of EM: how many rows are expected in each cell of each table.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "services/inference/exact/junction_tree.h"
#include "services/inference/fitting/gaps.h"
#include "services/inference/networks/domains.h"

namespace lyceum::inference {

class Expectation {
 public:
  // The observations must outlive it. It is of no use if the context has stopped.
  Expectation(const Network& network, const Observations& observations, Context& context);

  // Says which gaps were too many for exact inference, if that is what stopped the context.
  const std::string& refusal() const { return refusal_; }
  // Whether the counts depend on the tables.
  bool has_gaps() const { return !clusters_.empty(); }
  // The counts that need no inference.
  const std::vector<Factor>& seen() const { return seen_; }

  // Sets `counts`, and returns the log-likelihood of what is observed. If that is `kLogZero`, the
  // counts mean nothing. The network has the structure that was given to the constructor.
  double Run(const Network& network, std::vector<Factor>& counts, Context& context);

 private:
  // A cluster is either enumerated or has a tree.
  struct Method {
    std::vector<uint32_t> offsets;  // From each table's corner, for each combination of states.
    std::unique_ptr<const JunctionTree> tree;
  };

  double Enumerate(const GapCluster& cluster, std::span<const uint32_t> offsets,
                   std::vector<Factor>& counts, Context& context);
  double Propagate(const GapCluster& cluster, const JunctionTree& tree, const Network& network,
                   std::vector<Factor>& counts, Context& context);

  const Observations& observations_;
  std::vector<Factor> seen_;
  std::vector<GapCluster> clusters_;
  std::vector<Method> methods_;
  std::string refusal_;
  std::vector<Factor> logarithms_;  // Of the present tables.
  std::vector<double> weights_;
  Domains domains_;
};

}  // namespace lyceum::inference
