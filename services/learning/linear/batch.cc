#include "services/learning/data/learner.h"
#include "services/learning/linear/kernels.h"
#include "services/learning/linear/row_products.h"
#include "services/learning/linear/solvers.h"

namespace lyceum::learning {
namespace {

class BatchObjective {
 public:
  BatchObjective(InputRows examples, const Goal& goal)
      : examples_(std::move(examples)),
        goal_(goal),
        targets_(goal.targets),
        scores_(goal.score_count, kBlockRows),
        row_scores_(goal.score_count) {
    Matrix& dense = examples_.dense;
    const size_t rows = examples_.size();
    targets_.resize((rows + kBlockRows - 1) / kBlockRows * kBlockRows);
    dense.conservativeResize(std::ssize(targets_), Eigen::NoChange);
    dense.bottomRows(targets_.size() - rows).setZero();
    Matrix turned;
    for (size_t first = 0; first < rows; first += kBlockRows) {
      turned = dense.middleRows(first, kBlockRows).transpose();
      std::copy_n(turned.data(), turned.size(), RowOf(dense, first).data());
    }
  }

  TrainingFit Evaluate(const Matrix& weights, Matrix& gradient, Context& context) {
    gradient = goal_.l2 * weights;
    gradient.row(0).setZero();
    const double penalty = gradient.cwiseProduct(weights).cast<double>().sum() / 2;
    LossSum sum;
    for (size_t first = 0; first < examples_.size(); first += kBlockRows) {
      if (context.ShouldStop(examples_.EffortOf(first) * kBlockRows * (1 + goal_.score_count / 16)))
        break;
      AddBlock(first, weights, gradient, sum);
    }
    gradient /= static_cast<float>(examples_.size());
    return MeanFit(goal_, sum, penalty);
  }

 private:
  void AddBlock(size_t first, const Matrix& weights, Matrix& gradient, LossSum& sum) {
    const size_t count = std::min(kBlockRows, examples_.size() - first);
    const size_t rows_with_terms = examples_.term_count > 0 ? count : 0;
    const Block block{RowOf(examples_.dense, first).data(), examples_.dense_count(), scores_.data(),
                      goal_.score_count};
    auto row_scores = Eigen::VectorXf::Map(row_scores_.data(), scores_.rows());
    ScoreBlock(block, weights.data());
    for (size_t i = 0; i < rows_with_terms; ++i) {
      row_scores = scores_.col(i);
      AddScores(examples_.terms[first + i], RowOf(weights, block.input_count).data(), row_scores_);
      scores_.col(i) = row_scores;
    }
    BlockSlopes(goal_.loss, block, &targets_[first], count, sum);
    AddBlockGradient(block, gradient.data());
    for (size_t i = 0; i < rows_with_terms; ++i) {
      row_scores = scores_.col(i);
      AddSteps(examples_.terms[first + i], row_scores_, RowOf(gradient, block.input_count).data());
    }
  }

  InputRows examples_;  // With the dense inputs in blocks, padded with zeros.
  const Goal& goal_;
  std::vector<float> targets_;
  Matrix scores_;
  std::vector<float> row_scores_;
};

}  // namespace

absl::StatusOr<Matrix> SolveInBatch(InputRows examples, const Goal& goal, const Descent& descent,
                                    Context& context) {
  Matrix weights = Matrix::Zero(examples.input_count(), goal.score_count);
  BatchObjective objective(std::move(examples), goal);
  const auto evaluate = [&](const Matrix& point, Matrix& gradient) {
    return objective.Evaluate(point, gradient, context);
  };
  if (!Minimise(evaluate, descent, weights, context)) return Diverged();
  return weights;
}

}  // namespace lyceum::learning
