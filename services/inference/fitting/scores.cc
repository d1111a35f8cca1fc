#include "services/inference/fitting/scores.h"

#include <cmath>

namespace lyceum::inference {
namespace {

// With a Dirichlet prior that has `alpha` for each cell.
double LogMarginalLikelihood(const Factor& counts, double alpha) {
  double sum = 0;
  ForEachRow(counts, [&](std::span<const double> row) {
    double total = 0;
    for (const double count : row) {
      sum += LogRisingFactorial(alpha, count);
      total += count;
    }
    sum -= LogRisingFactorial(alpha * static_cast<double>(row.size()), total);
  });
  return sum;
}

}  // namespace

double LogRisingFactorial(double a, double count) {
  int sign = 0;  // std::lgamma would keep it in a global.
  return count == 0 ? 0 : lgamma_r(a + count, &sign) - lgamma_r(a, &sign);
}

Scores::Scores(const Fitted& fitted, const Observations& observations, double sample_size)
    : log_likelihood(fitted.log_likelihood), parameters(fitted.network.ParameterCount()) {
  if (fitted.log_likelihoods.empty()) {
    Network likeliest = fitted.network;
    Estimator().Estimate(fitted.counts, likeliest);
    log_likelihood = LogLikelihood(likeliest, fitted.counts);
  }
  if (observations.GapCount() == 0) {
    double with_even_prior = 0;
    double with_flat_prior = 0;
    for (const Factor& counts : fitted.counts) {
      const auto cells = static_cast<double>(counts.values.size());
      with_even_prior += LogMarginalLikelihood(counts, sample_size / cells);
      with_flat_prior += LogMarginalLikelihood(counts, 1);
    }
    bdeu = with_even_prior;
    k2 = with_flat_prior;
  }
  aic = log_likelihood - static_cast<double>(parameters);
  bic = log_likelihood - static_cast<double>(parameters) / 2 * std::log(observations.size());
}

}  // namespace lyceum::inference
