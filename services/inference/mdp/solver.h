#pragma once

#include <string>
#include <vector>

#include "services/core/options.h"
#include "services/inference/mdp/iteration.h"

namespace lyceum::mdp {

inline constexpr double kDefaultTolerance = 1e-6;

struct SolverEntry {
  Description description;
  // What it leaves unconverged, policy iteration finishes.
  absl::Status (*run)(Iteration& iteration, const OptionValues& options);
};

// The first is the default.
const std::vector<SolverEntry>& Solvers();

struct Solution {
  Outcome outcome = Outcome::kSolved;
  std::vector<double> values;
  Policy policy;
  double residual = 0;
  double error_bound = 0;
  uint64_t iterations = 0;
  std::string explanation;
};

// Solves the model and checks the answer. A unit of work is an iteration.
absl::StatusOr<Solution> Solve(const Model& model, const SolverEntry& solver,
                               const OptionValues& options, double tolerance, Context& context);

}  // namespace lyceum::mdp
