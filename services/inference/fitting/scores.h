// How well a graph accounts for a table. Logarithms are natural, and higher is better.
#pragma once

#include <cstdint>
#include <optional>

#include "services/inference/fitting/fit.h"

namespace lyceum::inference {

struct Scores {
  // After EM the likelihood is that of the fitted tables, and otherwise the greatest there is.
  // `sample_size` is BDeu's.
  Scores(const Fitted& fitted, const Observations& observations, double sample_size);

  double log_likelihood;
  uint64_t parameters;
  double bic;
  double aic;
  // Marginal likelihoods, which have a closed form only without gaps.
  std::optional<double> bdeu;
  std::optional<double> k2;
};

// Of a(a + 1)...(a + count - 1).
double LogRisingFactorial(double a, double count);

}  // namespace lyceum::inference
