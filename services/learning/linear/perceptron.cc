// Rosenblatt's rule: after a mistake, add the row to its class and take it from the best rival. If
// mistakes never end, the weights are averaged over all steps (Freund and Schapire, 1999).
#include <fmt/format.h>

#include "services/core/random.h"
#include "services/learning/linear/learners.h"
#include "services/learning/linear/minimise.h"
#include "services/learning/linear/model.h"
#include "services/learning/linear/row_products.h"

namespace lyceum::learning {
namespace {

constexpr OptionSpec kEpochs = {.name = "epochs",
                                .help = "the most passes over the rows",
                                .max = 10'000'000,
                                .default_text = OptionSpec::kAutomatic,
                                .min = 1};
constexpr OptionSpec kAverage = {
    .name = "average", .help = "average the weights if mistakes remain", .default_value = 1};
constexpr OptionSpec kShuffle = {
    .name = "shuffle", .help = "take the rows in a new order in each pass", .default_value = 1};
constexpr OptionSpec kScale = {.name = "scale", .help = "standardise numbers", .default_value = 1};

class Perceptron {
 public:
  Perceptron(const Dataset& data, const InputRows& examples)
      : data_(data),
        examples_(examples),
        weights_(Matrix::Zero(examples.input_count(), ScoreCount(*data.schema))),
        dated_changes_(weights_),
        scores_(weights_.cols()) {}

  // Returns whether the row was a mistake. A tie is one.
  bool Learn(uint32_t row, Context& context) {
    const float age = steps_++;
    const uint32_t label = data_.labels[row];
    Score(examples_, row, weights_, scores_);
    if (scores_.size() == 1) {
      const float sign = label == 1 ? 1 : -1;
      if (sign * scores_[0] > 0) return false;
      scores_[0] = sign;
    } else {
      const float own = std::exchange(scores_[label], -std::numeric_limits<float>::infinity());
      const uint32_t rival = BestClass(scores_);
      if (own > scores_[rival]) return false;
      std::ranges::fill(scores_, 0);
      scores_[label] = 1;
      scores_[rival] = -1;
    }
    Step(examples_, row, scores_, weights_);
    for (float& change : scores_) change *= age;
    Step(examples_, row, scores_, dated_changes_);
    context.RecordStep([&] {
      return TraceStep{"update", 1, fmt::format("row {}", row + 1),
                       "towards " + data_.schema->label.categories[label]};
    });
    return true;
  }

  Matrix TakeWeights(bool averaged) {
    if (averaged && steps_ > 0) weights_ -= dated_changes_ / static_cast<float>(steps_);
    return std::move(weights_);
  }

 private:
  const Dataset& data_;
  const InputRows& examples_;
  Matrix weights_;
  Matrix dated_changes_;  // The sum of each change times the number of steps before it.
  std::vector<float> scores_;
  uint64_t steps_ = 0;
};

absl::StatusOr<Trained> Train(const Dataset& data, const OptionValues& options, Context& context) {
  constexpr size_t kUsualSteps = 100'000;
  Features features = Features::Fit(
      data, options.Get(kScale) != 0 ? Scaling::Method::kStandard : Scaling::Method::kNone);
  const InputRows examples = features.InputsOf(data, 3, context);
  if (context.stopped()) return Trained();
  const size_t epochs = options.Has(kEpochs)
                            ? options.Get(kEpochs)
                            : std::clamp<size_t>(kUsualSteps / data.size(), 10, 1000);
  Perceptron perceptron(data, examples);
  std::vector<uint32_t> order = Indices(data.size());
  Random random(SeedOf(context));
  double mistakes = 1;
  for (size_t epoch = 1; epoch <= epochs && mistakes > 0 && context.SpendWork(); ++epoch) {
    if (options.Get(kShuffle) != 0) random.Shuffle(order);
    mistakes = 0;
    for (const uint32_t row : order) {
      if (context.ShouldStop(examples.EffortOf(row) * (1 + data.schema->class_count() / 8))) break;
      mistakes += perceptron.Learn(row, context) ? 1 : 0;
    }
    if (context.stopped()) break;
    ReportEpoch(epoch, {mistakes / data.size(), 1 - mistakes / data.size()}, context);
  }
  const bool averaged = options.Get(kAverage) != 0 && (mistakes > 0 || context.stopped());
  const Matrix weights = perceptron.TakeWeights(averaged);
  const ScoreCalibration calibration = CalibrateOnTrainingRows(data, features, weights);
  return LinearModel::From(averaged ? "averaged perceptron" : "perceptron", std::move(features),
                           weights, calibration, context);
}

}  // namespace

LearnerEntry PerceptronLearner() {
  return {.description = {"perceptron",
                          "a linear classifier that learns from its mistakes",
                          {kEpochs, kAverage, kShuffle, kScale}},
          .train = Train,
          .load = LinearModel::Load,
          .reads_words = true};
}

}  // namespace lyceum::learning
