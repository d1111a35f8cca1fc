#include "services/learning/linear/learners.h"
#include "services/learning/linear/margins.h"
#include "services/learning/linear/model.h"
#include "services/learning/linear/row_products.h"

namespace lyceum::learning {
namespace {

constexpr OptionSpec kL2 = {.name = "l2",
                            .help = "how strongly weights are held down",
                            .max = 1'000'000,
                            .form = OptionSpec::Form::kReal,
                            .default_text = "0.5"};
constexpr OptionSpec kSharing = {
    .name = "sharing",
    .help = "how much an inner node counts beside a class; 0 ignores the hierarchy",
    .max = 100,
    .form = OptionSpec::Form::kReal,
    .default_text = "0.2"};
constexpr OptionSpec kEpochs = {.name = "epochs",
                                .help = "the most passes over the rows for one fit",
                                .default_value = 30,
                                .max = 100'000,
                                .min = 1};

constexpr size_t kFolds = 5;
// No further fold is held out once so many rows have been.
constexpr size_t kEnoughHeldOut = 1500;

// The words of a row have a length of 1, and its other inputs must not drown them.
Eigen::VectorXf DenseFactors(const Dataset& data, size_t dense_count) {
  constexpr float kConstant = 0.4;
  constexpr float kAllColumns = 0.5;
  const float columns = std::max<size_t>(data.schema->features.size(), 1);
  Eigen::VectorXf factors =
      Eigen::VectorXf::Constant(dense_count, kAllColumns / std::sqrt(columns));
  factors[0] = kConstant;
  return factors;
}

// Scores the held-out rows as new ones would be: without the words that only they have.
void ScoreHeldOut(const InputRows& examples, const Split& split, const Matrix& weights,
                  ScoredRows& scored) {
  std::vector<uint8_t> is_known(examples.term_count);
  for (const uint32_t row : split.kept) {
    for (const Term& term : examples.terms[row]) is_known[term.index] = 1;
  }
  const Eigen::Index count = scored.scores.rows() + std::ssize(split.held_out);
  scored.scores.conservativeResizeLike(Matrix::Zero(count, scored.scores.cols()));
  std::vector<Term> terms;
  for (const uint32_t row : split.held_out) {
    terms.assign(examples.terms[row].begin(), examples.terms[row].end());
    std::erase_if(terms, [&](const Term& term) { return is_known[term.index] == 0; });
    Normalise(terms);
    const std::span<float> scores = RowOf(scored.scores, scored.rows.size()).last(weights.cols());
    Score(RowOf(examples.dense, row), terms, weights, scores);
    scored.rows.push_back(row);
  }
}

// The first fold is left out of `trainer`, which can then go on to learn from it too.
ScoredRows CrossValidate(const Dataset& data, const MarginProblem& problem, MarginTrainer& trainer,
                         Context& context) {
  ScoredRows scored{.scores = Matrix(0, data.schema->class_count())};
  const std::vector<uint32_t> folds = StratifiedFolds(data, kFolds, SeedOf(context));
  for (uint32_t fold = 0; fold < kFolds && scored.rows.size() < kEnoughHeldOut; ++fold) {
    const Split split = SplitAt(folds, fold);
    if (split.kept.empty() || split.held_out.empty()) break;
    std::optional<MarginTrainer> other;
    MarginTrainer& used = fold == 0 ? trainer : other.emplace(problem, SeedOf(context) + fold);
    used.Train(split.kept, context);
    if (context.stopped()) break;
    ScoreHeldOut(problem.examples, split, used.weights(), scored);
  }
  return scored;
}

HeldOut HeldOutOf(ScoredRows scored, const ScoreCalibration& calibration, size_t all_rows) {
  for (size_t i = 0; i < scored.rows.size(); ++i) {
    calibration.Apply(RowOf(scored.scores, i));
    Softmax(RowOf(scored.scores, i));
  }
  const char* const method =
      scored.rows.size() == all_rows ? "rows in 5-fold cross-validation" : "held-out rows";
  return {method, std::move(scored.rows), std::move(scored.scores)};
}

absl::StatusOr<Trained> Train(const Dataset& data, const OptionValues& options, Context& context) {
  Features features = Features::Fit(data);
  InputRows examples = features.InputsOf(data, 2, context);
  const size_t score_count = ScoreCount(*data.schema);
  if (context.stopped() || !context.FitsInMemory(data.size() * score_count * 2 * sizeof(float)))
    return Trained();
  const Eigen::VectorXf factors = DenseFactors(data, examples.dense_count());
  examples.dense *= factors.asDiagonal();
  const Hierarchy hierarchy(data.schema->label.categories);
  const MarginProblem problem{.examples = examples,
                              .labels = data.labels,
                              .hierarchy = hierarchy,
                              .score_count = score_count,
                              .l2 = static_cast<float>(options.GetReal(kL2)),
                              .sharing = static_cast<float>(options.GetReal(kSharing)),
                              .epochs = options.Get(kEpochs)};
  MarginTrainer trainer(problem, SeedOf(context));
  ScoredRows scored = CrossValidate(data, problem, trainer, context);
  trainer.Train(Indices(data.size()), context);
  Matrix& weights = trainer.weights();
  weights.topRows(factors.size()).array().colwise() *= factors.array();
  const ScoreCalibration calibration = Calibrate(data, scored, /*may_shift=*/true);
  LYCEUM_ASSIGN_OR_RETURN(
      Trained trained,
      LinearModel::From(hierarchy.is_flat() ? "text classifier" : "hierarchical text classifier",
                        std::move(features), weights, calibration, context));
  if (!scored.rows.empty())
    trained.held_out = HeldOutOf(std::move(scored), calibration, data.size());
  return trained;
}

}  // namespace

LearnerEntry TextLearner() {
  return {.description = {"text",
                          "for documents: a linear classifier over tf-idf, with calibrated "
                          "probabilities for each level of labels such as comp/sys/mac",
                          {kL2, kSharing, kEpochs}},
          .train = Train,
          .load = LinearModel::Load,
          .reads_words = true};
}

}  // namespace lyceum::learning
