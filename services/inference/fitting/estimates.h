// From counts to a network's tables.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// Each row of each table has a Dirichlet prior of its own.
struct Estimator {
  enum class Kind : uint8_t {
    kMaximumLikelihood,  // No prior.
    kMap,                // The posterior's mode.
    kBayesian,           // The posterior's mean.
  };

  Kind kind = Kind::kMaximumLikelihood;
  // The Dirichlet parameter of each cell. Zero stands for 2 with `kMap` and 1 with `kBayesian`,
  // either of which adds 1 to each count.
  double alpha = 0;
  // In place of `alpha`: so many imagined rows, spread evenly over each table.
  double sample_size = 0;

  absl::Status Check() const;
  // What is added to each count of the table.
  double PseudoCount(const Factor& table) const;
  // A row without any counts becomes uniform.
  void Estimate(std::span<const Factor> counts, Network& network) const;
  // What `Estimate` maximises beside the log-likelihood.
  double LogPrior(const Network& network) const;
};

// The rows of tables that have no counts.
struct UnseenRows {
  UnseenRows(const Network& network, std::span<const Factor> counts);

  uint64_t count = 0;
  std::string first;  // "'wet' given rain=yes sprinkler=on"
};

// Of the counted rows under the network's tables.
double LogLikelihood(const Network& network, std::span<const Factor> counts);

}  // namespace lyceum::inference
