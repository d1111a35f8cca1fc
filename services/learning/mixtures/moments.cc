#include "services/learning/mixtures/moments.h"

#include <cmath>
#include <numeric>

namespace lyceum::learning {

Moments::Moments(const Component& present, const ComponentRules& rules)
    : present_(present), rules_(rules), sums_(Eigen::VectorXd::Zero(rules.ridge.size())) {
  products_.setZero(sums_.size(), rules.shape.allows_arcs() ? sums_.size() : 1);
  for (const std::vector<double>& shares : present.category_shares)
    category_rows_.emplace_back(shares.size(), rules.category_prior);
}

void Moments::Add(const Block& block, const BlockColumn& shares,
                  std::vector<BlockColumn>& scratch) {
  rows_ += std::reduce(shares.begin(), shares.end());
  const auto completions = present_.CentreAndComplete(block, scratch);
  AddMoments(scratch, shares, sums_, products_);
  for (size_t gap = 0; gap < completions.size(); ++gap) {
    const std::vector<uint32_t>& missing = block.gaps[gap].missing;
    const Eigen::MatrixXd spread = shares[block.gaps[gap].row] * completions[gap].covariance;
    if (spread.cols() > 1) {
      products_(missing, missing) += spread;
      continue;
    }
    for (size_t i = 0; i < missing.size(); ++i)
      products_(missing[i], products_.cols() > 1 ? missing[i] : 0) += spread(i, 0);
  }
  for (size_t i = 0; i < category_rows_.size(); ++i) {
    for (size_t row = 0; row < block.size; ++row) {
      const float category = block.categories(row, i);
      if (!std::isnan(category)) category_rows_[i][static_cast<size_t>(category)] += shares[row];
    }
  }
}

Component Moments::Maximise(size_t all_rows) const {
  const Eigen::VectorXd shift = sums_ / rows_;
  Eigen::MatrixXd covariance = products_ / rows_;
  if (covariance.cols() > 1) {
    covariance =
        Eigen::MatrixXd(covariance.selfadjointView<Eigen::Upper>()) - shift * shift.transpose();
    covariance.diagonal() += rules_.ridge;
  } else if (covariance.size() > 0) {
    covariance += rules_.ridge - shift.cwiseAbs2();
  }
  const bool has_arcs = present_.network.ArcCount() > 0;
  Component component{
      .weight = std::min(rows_ / static_cast<double>(all_rows), 1.0),
      .network = GaussianNetwork::Fit(present_.network.means + shift, covariance, rules_.shape,
                                      has_arcs ? &present_.network : nullptr),
      .category_shares = category_rows_};
  for (std::vector<double>& shares : component.category_shares) {
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= total;
  }
  return component;
}

}  // namespace lyceum::learning
