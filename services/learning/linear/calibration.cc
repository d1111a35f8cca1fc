#include "services/learning/linear/calibration.h"

#include "services/core/random.h"
#include "services/learning/linear/minimise.h"
#include "services/learning/linear/row_products.h"

namespace lyceum::learning {
namespace {

// A factor of 4 makes a margin of 1 a probability of 98%. It decides when there are few rows.
constexpr float kUsualFactor = 4;
constexpr float kFactorStiffness = 2;
constexpr float kShiftStiffness = 4;

Eigen::ArrayXf ClassSizes(const Dataset& data) {
  Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(data.schema->class_count());
  for (const uint32_t label : data.labels) ++sizes[label];
  return sizes.cast<float>();
}

// The parameters are the logarithm of the factor over the usual one, and the share of each class's
// log size that is added to its score.
ScoreCalibration WithParameters(ScoreCalibration calibration, const Matrix& parameters,
                                const Eigen::ArrayXf& log_sizes) {
  calibration.factor = kUsualFactor * std::exp(parameters(0));
  Eigen::ArrayXf::Map(calibration.offsets.data(), log_sizes.size()) += parameters(1) * log_sizes;
  return calibration;
}

}  // namespace

ScoreCalibration ScoreCalibration::Neutral(const Dataset& data) {
  constexpr float kNever = -1e30;
  ScoreCalibration calibration;
  for (const float size : ClassSizes(data)) calibration.offsets.push_back(size > 0 ? 0 : kNever);
  return calibration;
}

void Softmax(std::span<float> scores) {
  // In whole strips, so that a result does not depend on where the scores are in memory.
  using Strip = Eigen::Array4f;
  constexpr float kNegligible = -60;  // Keeps clear of subnormal numbers, which are slow.
  const float highest = Eigen::ArrayXf::Map(scores.data(), std::ssize(scores)).maxCoeff();
  const auto raised = [&](const Strip& strip) -> Strip {
    return (strip - highest).max(kNegligible).exp();
  };
  Strip totals = Strip::Zero();
  size_t i = 0;
  for (; i + Strip::SizeAtCompileTime <= scores.size(); i += Strip::SizeAtCompileTime)
    totals += Strip::Map(&scores[i]) = raised(Strip::Map(&scores[i]));
  float total = totals.sum();
  for (; i < scores.size(); ++i)
    total += scores[i] = std::exp(std::max(scores[i] - highest, kNegligible));
  for (float& score : scores) score /= total;
}

ScoreCalibration Calibrate(const Dataset& data, const ScoredRows& scored, bool may_shift) {
  const ScoreCalibration neutral = ScoreCalibration::Neutral(data);
  const Eigen::ArrayXf sizes = ClassSizes(data);
  const Eigen::ArrayXf log_sizes = (sizes.max(1) / sizes.maxCoeff()).log() * (may_shift ? 1 : 0);
  const float count = scored.rows.size() + 1;
  const float doubt = 1 / (count + 1);
  const Eigen::ArrayXf spread = sizes.min(1) * (doubt / sizes.min(1).sum());
  Eigen::ArrayXf errors(sizes.size());
  const auto log_loss = [&](const Matrix& parameters, Matrix& gradient) {
    const ScoreCalibration calibration = WithParameters(neutral, parameters, log_sizes);
    gradient << kFactorStiffness * parameters(0), kShiftStiffness * parameters(1);
    double loss = gradient.cwiseProduct(parameters).sum() / 2;
    for (size_t i = 0; i < scored.rows.size(); ++i) {
      const uint32_t label = data.labels[scored.rows[i]];
      if (sizes[label] < 2) continue;  // It says nothing about classes that were learned.
      const auto scores = scored.scores.row(i).transpose().array();
      errors = scores;
      calibration.Apply({errors.data(), errors.data() + errors.size()});
      Eigen::Index best = 0;
      errors -= errors.maxCoeff(&best);
      loss -= (1 - doubt) * errors[label] + (spread * errors).sum();
      Softmax({errors.data(), errors.data() + errors.size()});
      loss -= std::log(errors[best]);
      errors -= spread;
      errors[label] -= 1 - doubt;
      gradient(0) += calibration.factor * (errors * scores).sum();
      gradient(1) += (errors * log_sizes).sum();
    }
    gradient /= count;
    return TrainingFit{.loss = loss / count};
  };
  Matrix parameters = Matrix::Zero(1, 2);
  Context unlimited;  // This costs less than an epoch, and a stopped learner needs it too.
  Minimise(log_loss, {.passes = 25, .tolerance = 5e-4}, parameters, unlimited);
  return WithParameters(neutral, parameters, log_sizes);
}

ScoreCalibration CalibrateOnTrainingRows(const Dataset& data, const Features& features,
                                         const Matrix& weights) {
  constexpr size_t kEnoughRows = 1000;
  constexpr float kLeastSpread = 1e-6;
  ScoredRows scored{.rows = Indices(data.size())};
  Random(0).Shuffle(scored.rows);
  scored.rows.resize(std::min(data.size(), kEnoughRows));
  scored.scores.setZero(std::ssize(scored.rows), data.schema->class_count());
  std::vector<float> dense(features.dense_count());
  std::vector<Term> buffer;
  for (size_t i = 0; i < scored.rows.size(); ++i) {
    features.WriteDense(data, scored.rows[i], dense.data());
    Score(dense, features.TermsOf(data, scored.rows[i], buffer), weights,
          RowOf(scored.scores, i).last(weights.cols()));
  }
  const float spread = std::max(scored.scores.cwiseAbs().mean(), kLeastSpread);
  scored.scores /= spread;
  ScoreCalibration calibration = Calibrate(data, scored, /*may_shift=*/false);
  calibration.factor /= spread;
  return calibration;
}

}  // namespace lyceum::learning
