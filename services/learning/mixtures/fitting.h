// Fits a mixture to the rows of each class. One class is what data without labels has.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "services/learning/mixtures/class_mixtures.h"

namespace lyceum::learning {

struct MixtureSettings {
  size_t components = 0;  // Zero chooses: by BIC for one class, and otherwise by a class's rows.
  NetworkShapeRules shape;
  // The share of each column's variance that is added to a component's; by default by the rows.
  std::optional<double> ridge;
  size_t iterations = 200;
  double tolerance = 1e-4;
  size_t restarts = 1;
};

struct MixtureFit {
  std::vector<Mixture> mixtures;  // Empty if the context stopped before each class had one.
  // Of all rows, each under the mixture of its class, after each iteration.
  std::vector<double> log_likelihoods;
  bool has_converged = true;
  size_t parameters = 0;

  // Higher is better.
  double Bic(size_t rows) const;
};

// A unit of work is one iteration on all classes.
MixtureFit FitMixtures(const Dataset& data, const Variables& variables,
                       const MixtureSettings& settings, Context& context);

}  // namespace lyceum::learning
