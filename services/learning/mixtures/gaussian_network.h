// A linear-Gaussian network: each variable is its mean, plus a weighted sum of how far its parents
// are from theirs, plus normal noise. With all earlier variables as parents it is any Gaussian, and
// with none it is one with a diagonal covariance.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "services/core/random.h"

namespace lyceum::learning {

struct GaussianNode {
  uint32_t variable;
  std::vector<uint32_t> parents;
  std::vector<double> weights;
  double variance = 1;  // Of the noise.
};

// What may be fitted.
struct NetworkShapeRules {
  // The nodes with their parents, parents first. If empty, parents are earlier variables.
  std::vector<GaussianNode> given;
  size_t most_parents = SIZE_MAX;
  bool shares_variance = false;
  std::optional<double> fixed_variance;

  bool allows_arcs() const { return !given.empty() || most_parents > 0; }
};

struct GaussianNetwork {
  Eigen::VectorXd means;
  std::vector<GaussianNode> nodes;  // Parents first.

  // The likeliest network for rows with these moments. The covariance must be positive definite;
  // without arcs it is one column of variances. Where parents are chosen, a node keeps those that
  // it has in `previous`, which may be null, unless others are better.
  static GaussianNetwork Fit(Eigen::VectorXd means, const Eigen::MatrixXd& covariance,
                             const NetworkShapeRules& rules, const GaussianNetwork* previous);

  double LogDensityAtMean() const;
  size_t ArcCount() const;

  // What the known variables of a row say about the others.
  struct Completion {
    Eigen::VectorXd centred;     // Their likeliest values, less their means.
    Eigen::MatrixXd covariance;  // Without arcs, one column of variances.
    double log_density;          // Of those values, given the known ones.
  };
  // `centred` has zeros for the variables that are `missing`.
  Completion Complete(const Eigen::VectorXd& centred, std::span<const uint32_t> missing) const;

  // From the distribution whose covariance is `scale` times this one's.
  Eigen::VectorXd Draw(double scale, Random& random) const;
};

}  // namespace lyceum::learning
