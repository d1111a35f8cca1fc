#include <Eigen/Eigenvalues>

#include "services/learning/linear/solvers.h"

namespace lyceum::learning {
namespace {

// The lower triangle of the products of every two columns, the targets being the last.
Eigen::MatrixXd Products(const InputRows& examples, const Goal& goal, Context& context) {
  constexpr size_t kRowsAtOnce = 128;
  const size_t size = examples.input_count() + 1;
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(size, size);
  Eigen::MatrixXd rows;
  for (size_t first = 0; first < examples.size(); first += kRowsAtOnce) {
    rows.setZero(size, std::min(kRowsAtOnce, examples.size() - first));
    for (Eigen::Index i = 0; i < rows.cols(); ++i) {
      rows.col(i).head(examples.dense_count()) = examples.dense.row(first + i).cast<double>();
      for (const Term& term : examples.terms[first + i])
        rows(examples.dense_count() + term.index, i) = term.value;
      rows(size - 1, i) = goal.targets[first + i];
    }
    products.selfadjointView<Eigen::Lower>().rankUpdate(rows);
    if (context.ShouldStop(rows.size() * (1 + size / 16))) break;
  }
  return products;
}

}  // namespace

Matrix SolveExactly(const InputRows& examples, const Goal& goal, Context& context) {
  // Inputs have seven digits, so a direction with less variance than this is only their rounding.
  constexpr double kNegligibleVariance = 1e-10;
  const Eigen::MatrixXd products = Products(examples, goal, context);
  if (context.stopped()) return Matrix::Zero(examples.input_count(), 1);
  const Eigen::Index size = products.rows() - 2;
  const double count = products(0, 0);
  const Eigen::VectorXd means = products.col(0).tail(size + 1) / count;
  Eigen::VectorXd slopes = Eigen::VectorXd::Zero(size);
  if (size > 0) {
    const Eigen::MatrixXd covariances =
        products.bottomRightCorner(size + 1, size + 1) / count - means * means.transpose();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes(
        covariances.topLeftCorner(size, size));
    const double least = kNegligibleVariance * std::max(axes.eigenvalues().maxCoeff(), 1.0);
    const Eigen::VectorXd with_target = covariances.row(size).head(size);
    for (Eigen::Index i = 0; i < size; ++i) {
      const double variance = axes.eigenvalues()[i];
      const auto axis = axes.eigenvectors().col(i);
      if (variance > least) slopes += axis * (axis.dot(with_target) / (variance + goal.l2 / count));
    }
  }
  Matrix weights(size + 1, 1);
  weights(0) = static_cast<float>(means[size] - means.head(size).dot(slopes));
  weights.bottomRows(size) = slopes.cast<float>();
  return weights;
}

}  // namespace lyceum::learning
