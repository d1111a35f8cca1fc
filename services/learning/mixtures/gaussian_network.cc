#include "services/learning/mixtures/gaussian_network.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <numeric>

#include "services/core/normal.h"

namespace lyceum::learning {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Rounding may leave a little less than nothing of a variance that the parents explain.
constexpr double kLeastShareOfVariance = 1e-12;

double LogPeak(double variance) { return -0.5 * std::log(2 * std::numbers::pi * variance); }

GaussianNode Regression(uint32_t variable, std::vector<uint32_t> parents,
                        const MatrixXd& covariance) {
  const MatrixXd among_parents = covariance(parents, parents);
  const VectorXd with_parents = covariance(parents, variable);
  const VectorXd weights = among_parents.llt().solve(with_parents);
  const double whole = covariance(variable, variable);
  return {.variable = variable,
          .parents = std::move(parents),
          .weights = {weights.begin(), weights.end()},
          .variance = std::max(whole - weights.dot(with_parents), kLeastShareOfVariance * whole)};
}

// Adds the earlier variable that explains most of what is left, one at a time.
std::vector<uint32_t> GreedyParents(uint32_t variable, size_t count, const MatrixXd& covariance) {
  VectorXd variances = covariance.diagonal().head(variable);
  VectorXd shared = covariance.col(variable).head(variable);
  MatrixXd directions(variable + 1, 0);  // Columns of a Cholesky factor.
  std::vector<uint32_t> parents;
  while (parents.size() < std::min<size_t>(count, variable)) {
    Eigen::Index best = 0;
    if (!((shared.array().square() / variances.array()).maxCoeff(&best) > 0)) break;
    const VectorXd direction =
        (covariance.col(best).head(variable + 1) - directions * directions.row(best).transpose()) /
        std::sqrt(variances[best]);
    directions.conservativeResize(Eigen::NoChange, directions.cols() + 1);
    directions.rightCols(1) = direction;
    variances -= direction.head(variable).cwiseAbs2();
    shared -= direction.head(variable) * direction[variable];
    variances[best] = HUGE_VAL;
    parents.push_back(best);
  }
  std::ranges::sort(parents);
  return parents;
}

// The inverse of the Cholesky factor has all the regressions at once.
std::vector<GaussianNode> CompleteNodes(const MatrixXd& covariance) {
  const MatrixXd inverse =
      covariance.llt().matrixL().solve(MatrixXd::Identity(covariance.rows(), covariance.cols()));
  std::vector<GaussianNode> nodes;
  for (uint32_t i = 0; i < covariance.rows(); ++i) {
    const VectorXd weights = -inverse.row(i).head(i) / inverse(i, i);
    nodes.push_back({i,
                     std::vector<uint32_t>(i),
                     {weights.begin(), weights.end()},
                     1 / (inverse(i, i) * inverse(i, i))});
    std::iota(nodes.back().parents.begin(), nodes.back().parents.end(), 0);
  }
  return nodes;
}

std::vector<GaussianNode> FitNodes(const MatrixXd& covariance, const NetworkShapeRules& rules,
                                   const GaussianNetwork* previous) {
  const size_t count = covariance.rows();
  if (rules.given.empty() && count > 1 && rules.most_parents >= count - 1)
    return CompleteNodes(covariance);
  std::vector<GaussianNode> nodes;
  for (uint32_t i = 0; i < count; ++i) {
    if (covariance.cols() == 1) {
      nodes.push_back({.variable = i, .variance = covariance(i, 0)});
    } else if (!rules.given.empty()) {
      nodes.push_back(Regression(rules.given[i].variable, rules.given[i].parents, covariance));
    } else {
      nodes.push_back(Regression(i, GreedyParents(i, rules.most_parents, covariance), covariance));
      if (previous == nullptr) continue;
      GaussianNode as_before = Regression(i, previous->nodes[i].parents, covariance);
      if (as_before.variance < nodes.back().variance) nodes.back() = std::move(as_before);
    }
  }
  return nodes;
}

}  // namespace

GaussianNetwork GaussianNetwork::Fit(VectorXd means, const MatrixXd& covariance,
                                     const NetworkShapeRules& rules,
                                     const GaussianNetwork* previous) {
  GaussianNetwork network{std::move(means), FitNodes(covariance, rules, previous)};
  double total = 0;
  for (const GaussianNode& node : network.nodes) total += node.variance;
  for (GaussianNode& node : network.nodes) {
    if (rules.shares_variance) node.variance = total / static_cast<double>(network.nodes.size());
    node.variance = rules.fixed_variance.value_or(node.variance);
  }
  return network;
}

double GaussianNetwork::LogDensityAtMean() const {
  double sum = 0;
  for (const GaussianNode& node : nodes) sum += LogPeak(node.variance);
  return sum;
}

size_t GaussianNetwork::ArcCount() const {
  size_t count = 0;
  for (const GaussianNode& node : nodes) count += node.parents.size();
  return count;
}

GaussianNetwork::Completion GaussianNetwork::Complete(const VectorXd& centred,
                                                      std::span<const uint32_t> missing) const {
  const auto count = std::ssize(missing);
  std::vector<int> place(nodes.size(), -1);
  for (int i = 0; i < count; ++i) place[missing[i]] = i;
  if (ArcCount() == 0) {
    Completion independent{VectorXd::Zero(count), MatrixXd(count, 1), 0};
    for (const GaussianNode& node : nodes) {
      if (place[node.variable] < 0) continue;
      independent.covariance(place[node.variable], 0) = node.variance;
      independent.log_density += LogPeak(node.variance);
    }
    return independent;
  }
  // Each node's noise is linear in the missing values, so this is a least-squares problem.
  MatrixXd slopes = MatrixXd::Zero(std::ssize(nodes), count);
  VectorXd noise(nodes.size());
  for (int i = 0; i < std::ssize(nodes); ++i) {
    const GaussianNode& node = nodes[i];
    const double scale = 1 / std::sqrt(node.variance);
    noise[i] = scale * centred[node.variable];
    if (place[node.variable] >= 0) slopes(i, place[node.variable]) = scale;
    for (size_t k = 0; k < node.parents.size(); ++k) {
      noise[i] -= scale * node.weights[k] * centred[node.parents[k]];
      if (place[node.parents[k]] >= 0) slopes(i, place[node.parents[k]]) = -scale * node.weights[k];
    }
  }
  const Eigen::LLT<MatrixXd> precision(MatrixXd(slopes.transpose() * slopes));
  return {.centred = -precision.solve(VectorXd(slopes.transpose() * noise)),
          .covariance = precision.solve(MatrixXd::Identity(count, count)),
          .log_density = static_cast<double>(count) * LogPeak(1) +
                         precision.matrixLLT().diagonal().array().log().sum()};
}

VectorXd GaussianNetwork::Draw(double scale, Random& random) const {
  VectorXd centred(means.size());
  for (const GaussianNode& node : nodes) {
    double value = std::sqrt(scale * node.variance) * DrawNormal(random);
    for (size_t k = 0; k < node.parents.size(); ++k)
      value += node.weights[k] * centred[node.parents[k]];
    centred[node.variable] = value;
  }
  return means + centred;
}

}  // namespace lyceum::learning
