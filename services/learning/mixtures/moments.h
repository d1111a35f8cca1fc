#pragma once

#include <vector>

#include "services/learning/mixtures/mixture.h"

namespace lyceum::learning {

struct ComponentRules {
  NetworkShapeRules shape;
  Eigen::VectorXd ridge;      // Added to each variable's variance, and above zero.
  double category_prior = 0;  // The imagined rows of each category.
};

// The expected sums over the rows that one component takes its share of: all that the M step needs.
// They are taken about the component's present means, which keeps them exact far from zero.
class Moments {
 public:
  // The component must outlive it.
  Moments(const Component& present, const ComponentRules& rules);

  // The shares beyond the block's rows must be zero.
  void Add(const Block& block, const BlockColumn& shares, std::vector<BlockColumn>& scratch);

  // The likeliest component, out of `all_rows`.
  Component Maximise(size_t all_rows) const;

 private:
  const Component& present_;
  const ComponentRules& rules_;
  double rows_ = 0;
  Eigen::VectorXd sums_;
  Eigen::MatrixXd products_;
  std::vector<std::vector<double>> category_rows_;
};

}  // namespace lyceum::learning
