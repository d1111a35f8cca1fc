// Learns the tables of a network whose arcs are known: by counting, or by EM if there are gaps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "services/inference/fitting/estimates.h"
#include "services/inference/fitting/observations.h"

namespace lyceum::inference {

struct FitOptions {
  Estimator estimator;
  uint32_t starts = 0;         // Zero stands for 5 if a variable is hidden, and otherwise for 1.
  uint32_t iterations = 1000;  // For each start.
  double tolerance = 1e-7;     // A start ends when an iteration gains less for each row.
  bool starts_from_tables = false;  // The first start is the network as it is given.
};

struct Fitted {
  Network network;
  std::vector<Factor> counts;  // Expected ones, where there are gaps.
  double log_likelihood = kLogZero;
  // Of the best start of EM, from before its first iteration. Empty if counting was enough.
  std::vector<double> log_likelihoods;
  uint32_t starts = 0;
  bool has_converged = true;
};

struct FitResult {
  std::optional<Fitted> best;  // If the context stops, the best so far.
  std::string remark;          // Why there is none, if more is known than the context says.
};

// For observations without gaps. The result means nothing if the context has stopped.
Fitted FitByCounting(Network network, const Observations& observations, const Estimator& estimator,
                     Context& context);

// A unit of work is one iteration of EM.
absl::StatusOr<FitResult> Fit(const Network& network, const Observations& observations,
                              const FitOptions& options, Context& context);

}  // namespace lyceum::inference
