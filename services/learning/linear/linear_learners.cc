// The learners that minimise a loss: "linear" and "regression".
#include <array>

#include "services/learning/linear/learners.h"
#include "services/learning/linear/model.h"
#include "services/learning/linear/solvers.h"

namespace lyceum::learning {
namespace {

enum class Solver : uint8_t { kLbfgs, kGd, kSgd, kExact };

constexpr std::array<std::string_view, 4> kSolverNames = {"lbfgs", "gd", "sgd", "exact"};
constexpr std::array<std::string_view, 3> kLossNames = {"logistic", "hinge", "square"};

constexpr OptionSpec kLoss = {.name = "loss", .help = "what is minimised", .choices = kLossNames};
constexpr OptionSpec kClassifierSolver = {
    .name = "solver",
    .help = "by default sgd for the hinge loss, many words or a given rate, and otherwise lbfgs",
    .choices = std::span(kSolverNames).first(3),
    .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kRegressionSolver = {
    .name = "solver",
    .help = "by default exact for up to 1,000 inputs and lbfgs for more, or sgd for a given rate",
    .choices = kSolverNames,
    .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kL2 = {.name = "l2",
                            .help = "how strongly weights are held down, against the summed loss",
                            .max = 1'000'000'000,
                            .form = OptionSpec::Form::kReal,
                            .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kRate = {.name = "rate",
                              .help = "the step of gd, or the first step of sgd",
                              .max = 1'000'000,
                              .form = OptionSpec::Form::kReal,
                              .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kEpochs = {.name = "epochs",
                                .help = "the most passes over the rows",
                                .max = 10'000'000,
                                .default_text = OptionSpec::kAutomatic,
                                .min = 1};

constexpr size_t kMostExactInputs = 1000;
constexpr size_t kManyWordWeights = 100'000;
constexpr size_t kRememberedSteps = 10;

size_t WeightCopies(Solver solver) {
  return solver == Solver::kSgd ? 2 : 8 + (solver == Solver::kLbfgs ? 2 * kRememberedSteps : 0);
}

Solver ChooseSolver(const OptionValues& options, const OptionSpec& option, Solver usual) {
  if (options.Has(option)) return static_cast<Solver>(options.Get(option));
  return options.Has(kRate) ? Solver::kSgd : usual;
}

absl::StatusOr<Matrix> Solve(Solver solver, InputRows examples, const Goal& goal,
                             const OptionValues& options, Context& context) {
  constexpr size_t kUsualSgdSteps = 200'000;
  const float rate = options.Has(kRate) ? options.GetReal(kRate) : 0;
  const auto epochs_or = [&](size_t usual) {
    return options.Has(kEpochs) ? options.Get(kEpochs) : usual;
  };
  if (options.Has(kRate) && (rate == 0 || (solver != Solver::kGd && solver != Solver::kSgd)))
    return BadInput("INVALID_OPTION", "a rate must be above 0, and needs solver=gd or solver=sgd");
  if (solver == Solver::kExact) return SolveExactly(examples, goal, context);
  if (solver == Solver::kSgd) {
    const size_t epochs = epochs_or(std::clamp<size_t>(kUsualSgdSteps / examples.size(), 10, 500));
    return SolveBySgd(examples, goal, epochs, rate, context);
  }
  const bool is_regression = goal.loss == Loss::kRegression;
  const Descent descent{.passes = epochs_or(is_regression || solver == Solver::kGd ? 1000 : 100),
                        .tolerance = is_regression || examples.term_count > 0 ? 1e-5F : 1e-4F,
                        .memory = solver == Solver::kGd ? 0 : kRememberedSteps,
                        .rate = rate,
                        .is_scheduled = solver == Solver::kGd && goal.loss == Loss::kHinge};
  return SolveInBatch(std::move(examples), goal, descent, context);
}

absl::StatusOr<Trained> TrainClassifier(const Dataset& data, const OptionValues& options,
                                        Context& context) {
  // Words are small inputs, which the logistic loss needs large weights for.
  constexpr float kLogisticL2ForWords = 0.02;
  Goal goal{.loss = static_cast<Loss>(options.Get(kLoss)),
            .l2 = 1,
            .score_count = ScoreCount(*data.schema)};
  if (data.has_words() && goal.loss == Loss::kLogistic) goal.l2 = kLogisticL2ForWords;
  if (options.Has(kL2)) goal.l2 = options.GetReal(kL2);
  for (const uint32_t label : data.labels)
    goal.targets.push_back(OwnScore(label, goal.score_count));
  Features features = Features::Fit(data);
  // Each step of L-BFGS touches all weights forty times, and a row of words only a few of them.
  const bool suits_sgd =
      goal.loss == Loss::kHinge || features.term_count() * goal.score_count > kManyWordWeights;
  const Solver solver =
      ChooseSolver(options, kClassifierSolver, suits_sgd ? Solver::kSgd : Solver::kLbfgs);
  InputRows examples = features.InputsOf(data, WeightCopies(solver), context);
  if (context.stopped()) return Trained();
  LYCEUM_ASSIGN_OR_RETURN(const Matrix weights,
                          Solve(solver, std::move(examples), goal, options, context));
  const ScoreCalibration calibration = goal.loss == Loss::kLogistic
                                           ? ScoreCalibration::Neutral(data)
                                           : CalibrateOnTrainingRows(data, features, weights);
  const std::string loss_name(kLossNames[options.Get(kLoss)]);
  return LinearModel::From("linear classifier with the " + loss_name + " loss", std::move(features),
                           weights, calibration, context);
}

absl::StatusOr<Trained> TrainRegression(const Dataset& data, const OptionValues& options,
                                        Context& context) {
  const Eigen::ArrayXd targets =
      Eigen::ArrayXf::Map(data.targets.data(), std::ssize(data.targets)).cast<double>();
  const auto mean = static_cast<float>(targets.mean());
  const auto deviation = static_cast<float>(std::sqrt((targets - mean).square().mean()));
  Goal goal{.loss = Loss::kRegression, .l2 = data.has_words() ? 1.0F : 0.0F, .score_count = 1};
  if (options.Has(kL2)) goal.l2 = options.GetReal(kL2);
  for (const double target : targets)
    goal.targets.push_back(deviation > 0 ? (target - mean) / deviation : 0);
  Features features = Features::Fit(data);
  const size_t inputs = features.dense_count() - 1 + features.term_count();
  const Solver solver = ChooseSolver(options, kRegressionSolver,
                                     inputs <= kMostExactInputs ? Solver::kExact : Solver::kLbfgs);
  if (solver == Solver::kExact && inputs > kMostExactInputs) {
    return BadInput("INVALID_OPTION", "solver=exact takes up to 1,000 inputs, and there are " +
                                          std::to_string(inputs) + "; try solver=lbfgs");
  }
  InputRows examples = features.InputsOf(data, WeightCopies(solver), context);
  if (context.stopped()) return Trained();
  LYCEUM_ASSIGN_OR_RETURN(const Matrix weights,
                          Solve(solver, std::move(examples), goal, options, context));
  return LinearModel::From("linear regression", std::move(features), weights, {deviation, {mean}},
                           context);
}

}  // namespace

LearnerEntry LinearLearner() {
  return {.description = {"linear",
                          "logistic regression, or a linear classifier with another loss",
                          {kLoss, kL2, kClassifierSolver, kRate, kEpochs}},
          .train = TrainClassifier,
          .load = LinearModel::Load,
          .reads_words = true};
}

LearnerEntry RegressionLearner() {
  return {.description = {"regression",
                          "predicts a number by least squares",
                          {kL2, kRegressionSolver, kRate, kEpochs}},
          .train = TrainRegression,
          .load = LinearModel::Load,
          .reads_words = true,
          .is_regression = true};
}

}  // namespace lyceum::learning
