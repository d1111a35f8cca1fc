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

bool IsSquare(Loss loss) { return loss == Loss::kSquare || loss == Loss::kRegression; }

// Whether `weights` do far worse on these rows than no training at all. The other losses grow with
// the weights even where nearly all rows are right, so they get more room than squares.
bool HasDiverged(const InputRows& examples, const Goal& goal, const Matrix& weights,
                 std::span<const uint32_t> rows) {
  LossSum trained;
  LossSum untrained;
  std::vector<float> scores(goal.score_count);
  for (const uint32_t row : rows) {
    Score(examples, row, weights, scores);
    RowSlopes(goal.loss, scores.data(), scores.size(), goal.targets[row], trained);
    std::ranges::fill(scores, 0);
    RowSlopes(goal.loss, scores.data(), scores.size(), goal.targets[row], untrained);
  }
  return !(trained.loss <= (IsSquare(goal.loss) ? 4 : 1000) * (untrained.loss + 1));
}

}  // namespace

absl::StatusOr<Matrix> SolveBySgd(const InputRows& examples, const Goal& goal, size_t epochs,
                                  float rate, Context& context) {
  constexpr size_t kRowsChecked = 1000;
  const double count = examples.size();
  // A step of 1 / length squared would fit one row's square loss exactly.
  Eigen::ArrayXf lengths(examples.size());
  for (size_t row = 0; row < examples.size(); ++row) lengths[row] = examples.SquaredLength(row);
  const double first_rate =
      rate > 0 ? rate : (goal.loss == Loss::kLogistic ? 1 : 0.1) / lengths.mean();
  ShrinkingWeights weights(examples.input_count(), goal.score_count);
  std::vector<float> scores(goal.score_count);
  std::vector<uint32_t> order = Indices(examples.size());
  Random random(SeedOf(context));
  double steps_left = count * epochs;
  for (size_t epoch = 1; epoch <= epochs && context.SpendWork(); ++epoch) {
    random.Shuffle(order);
    LossSum sum;
    for (const uint32_t row : order) {
      if (context.ShouldStop(examples.EffortOf(row) * (1 + scores.size() / 8))) break;
      double step = first_rate * steps_left-- / (count * epochs);
      if (rate == 0 && IsSquare(goal.loss)) step = std::min<double>(step, 1 / lengths[row]);
      weights.ScoreRow(examples, row, scores);
      RowSlopes(goal.loss, scores.data(), scores.size(), goal.targets[row], sum);
      weights.Descend(examples, row, scores, step, goal.l2 / count);
    }
    if (!std::isfinite(sum.loss)) return Diverged();
    if (context.stopped()) break;
    ReportEpoch(epoch, MeanFit(goal, sum, 0), context);
  }
  order.resize(std::min(order.size(), kRowsChecked));
  if (rate > 0 && HasDiverged(examples, goal, weights.Settled(), order)) return Diverged();
  return std::move(weights.Settled());
}

}  // namespace lyceum::learning
