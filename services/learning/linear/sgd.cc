#include "services/core/random.h"
#include "services/learning/data/learner.h"
#include "services/learning/linear/kernels.h"
#include "services/learning/linear/row_products.h"
#include "services/learning/linear/solvers.h"

namespace lyceum::learning {
namespace {

// All weights but the constants are kept divided by a common scale, so that shrinking them does
// not touch those of absent words.
class ShrinkingWeights {
 public:
  ShrinkingWeights(size_t inputs, size_t scores) : stored_(Matrix::Zero(inputs, scores)) {}

  void ScoreRow(const InputRows& examples, size_t row, std::span<float> scores) const {
    Score(examples, row, stored_, scores);
    for (float& score : scores) score *= static_cast<float>(scale_);
  }

  void Descend(const InputRows& examples, size_t row, std::span<float> slopes, double rate,
               double decay) {
    constexpr double kLeastScale = 1e-6;
    for (float& slope : slopes) slope *= static_cast<float>(-rate / scale_);
    Step(examples, row, slopes, stored_);
    const auto growth = static_cast<float>(1 + rate * decay);
    scale_ /= growth;
    stored_.row(0) *= growth;
    if (scale_ < kLeastScale) Settled();
  }

  Matrix& Settled() { return stored_ *= static_cast<float>(std::exchange(scale_, 1)); }

 private:
  Matrix stored_;
  double scale_ = 1;
};

// The loss of all rows while every weight is zero.
double LossAtZero(const Goal& goal) {
  LossSum sum;
  std::vector<float> scores;
  for (const float target : goal.targets) {
    scores.assign(goal.score_count, 0);
    RowSlopes(goal.loss, scores.data(), scores.size(), target, sum);
  }
  return sum.loss;
}

}  // namespace

absl::StatusOr<Matrix> SolveBySgd(const InputRows& examples, const Goal& goal, size_t epochs,
                                  float rate, Context& context) {
  constexpr double kHopelessLoss = 1000;  // Times that of not training at all.
  const double count = examples.size();
  const bool is_square = goal.loss == Loss::kSquare || goal.loss == Loss::kRegression;
  // A step of 1 / length squared would fit one row's square loss exactly.
  Eigen::ArrayXf lengths(examples.size());
  for (size_t row = 0; row < examples.size(); ++row) lengths[row] = examples.SquaredLength(row);
  const double first_rate =
      rate > 0 ? rate : (goal.loss == Loss::kLogistic ? 1 : 0.1) / lengths.mean();
  const double most_loss = kHopelessLoss * (LossAtZero(goal) + 1);
  ShrinkingWeights weights(examples.input_count(), goal.score_count);
  std::vector<float> scores(goal.score_count);
  std::vector<uint32_t> order = Indices(examples.size());
  Random random(SeedOf(context));
  double steps_left = count * epochs;
  for (size_t epoch = 1; epoch <= epochs && context.SpendWork(); ++epoch) {
    random.Shuffle(order);
    LossSum sum;
    for (const uint32_t row : order) {
      if (context.ShouldStop(examples.EffortOf(row) * (1 + scores.size() / 8)))
        return std::move(weights.Settled());
      double step = first_rate * steps_left-- / (count * epochs);
      if (rate == 0 && is_square) step = std::min<double>(step, 1 / lengths[row]);
      weights.ScoreRow(examples, row, scores);
      RowSlopes(goal.loss, scores.data(), scores.size(), goal.targets[row], sum);
      weights.Descend(examples, row, scores, step, goal.l2 / count);
    }
    if (!std::isfinite(sum.loss) || (epoch == epochs && sum.loss > most_loss)) return Diverged();
    ReportEpoch(epoch, MeanFit(goal, sum, 0), context);
  }
  return std::move(weights.Settled());
}

}  // namespace lyceum::learning
