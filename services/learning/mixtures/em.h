#pragma once

#include <vector>

#include "services/core/context.h"
#include "services/learning/mixtures/moments.h"

namespace lyceum::learning {

// The mean and the variance of each variable among the rows that have it; zeros if none has.
struct Spread {
  Eigen::VectorXd means;
  Eigen::VectorXd variances;

  static Spread Of(const std::vector<Block>& blocks);
};

// One run of expectation-maximisation, a step at a time. All that it is given must outlive it.
class EmRun {
 public:
  // The components start at rows that are drawn far apart, as in k-means++, and as wide as `start`
  // is, whose weight and means do not matter.
  EmRun(const std::vector<Block>& blocks, const ComponentRules& rules, const Component& start,
        size_t component_count, Random& random, Context& context);

  // Measures the mixture that the last step made, and makes the next. It has converged once the
  // log-likelihood of a row gains less than `tolerance`. If the context stops, nothing changes.
  void Step(double tolerance, Context& context);

  bool has_converged() const { return has_converged_; }
  // The likeliest one that was measured; empty before the first step.
  const Mixture& mixture() const { return best_; }
  // Of each mixture that was the likeliest so far.
  const std::vector<double>& log_likelihoods() const { return log_likelihoods_; }

 private:
  enum class Assignment : uint8_t { kToLikeliest, kByShares };

  // The E step and the M step. Returns the log-likelihood of `next_`, which it replaces.
  double Improve(Assignment assignment, const ComponentRules& rules, Context& context);

  const std::vector<Block>& blocks_;
  const ComponentRules& rules_;
  size_t rows_ = 0;
  Mixture next_;
  Mixture best_;
  std::vector<double> log_likelihoods_;
  bool has_converged_ = false;
};

}  // namespace lyceum::learning
