#include "services/inference/sequences/baum_welch.h"

#include <fmt/core.h>

#include "services/inference/reading/numbers.h"
#include "services/inference/sequences/inference.h"

namespace lyceum::sequences {
namespace {

// Smaller expected counts may be made of little but underflow.
constexpr double kLeastCount = 1e-150;

// Sums over steps, weighted by each state's probability. A column belongs to a state.
struct Statistics {
  explicit Statistics(const Model& model)
      : start(Matrix::Zero(1, model.size())),
        transitions(Matrix::Zero(model.size(), model.size())),
        symbols(Matrix::Zero(model.symbols.size(), model.size())),
        visits(start),
        means(Matrix::Zero(model.dimensions(), model.size())),
        squares(means) {}

  void Add(const Observations& observations, Steps sequence, const Matrix& smoothed) {
    start += smoothed.row(0);
    if (observations.dimensions > 0) {
      AddNumbers(observations, sequence, smoothed);
      return;
    }
    const size_t states = smoothed.cols();
    for (size_t i = 0; i < sequence.size(); ++i) {
      double* const __restrict sums = &symbols(observations.symbols[sequence.first + i], 0);
      const double* const row = &smoothed(i, 0);
      for (size_t state = 0; state < states; ++state) sums[state] += row[state];
    }
  }

  // Squares are taken about each sequence's own mean and then pooled, so that nothing cancels.
  void AddNumbers(const Observations& observations, Steps sequence, const Matrix& smoothed) {
    const size_t states = smoothed.cols();
    const auto sum_over_steps = [&](auto term) {
      std::vector<double> sums(states);
      for (size_t i = 0; i < sequence.size(); ++i) {
        const double* const row = &smoothed(i, 0);
        const double* const point = observations.At(sequence.first + i).data();
        for (size_t s = 0; s < states; ++s) sums[s] += row[s] * term(point, s);
      }
      return sums;
    };
    const std::vector<double> weights = sum_over_steps([](const double*, size_t) { return 1.0; });
    for (size_t d = 0; d < observations.dimensions; ++d) {
      std::vector<double> centre = sum_over_steps([&](const double* x, size_t) { return x[d]; });
      for (size_t s = 0; s < states; ++s) centre[s] = weights[s] > 0 ? centre[s] / weights[s] : 0;
      const std::vector<double> spread = sum_over_steps(
          [&](const double* x, size_t s) { return (x[d] - centre[s]) * (x[d] - centre[s]); });
      for (size_t s = 0; s < states; ++s) {
        if (weights[s] == 0) continue;
        const double shift = centre[s] - means(d, s);
        const double share = weights[s] / (visits(s) + weights[s]);
        squares(d, s) += spread[s] + shift * shift * visits(s) * share;
        means(d, s) += shift * share;
      }
    }
    for (size_t s = 0; s < states; ++s) visits(s) += weights[s];
  }

  Matrix start;
  Matrix transitions;
  Matrix symbols;
  Matrix visits;
  Matrix means;
  Matrix squares;
};

void SetRows(const Matrix& counts, Matrix& probabilities) {
  for (Eigen::Index row = 0; row < counts.rows(); ++row) {
    const double total = counts.row(row).sum();
    if (total >= kLeastCount) probabilities.row(row) = counts.row(row) / total;
  }
}

// The variance of the middle half of a sample of one dimension, which outliers do not inflate.
double TypicalVariance(const Observations& observations, size_t dimension) {
  constexpr size_t kSampleSize = 1000;
  constexpr double kQuartileRangeOfNormal = 1.349;
  std::vector<double> sample;
  for (size_t step = 0; step < observations.steps(); step += observations.steps() / kSampleSize + 1)
    sample.push_back(observations.At(step)[dimension]);
  std::ranges::sort(sample);
  double range = sample[sample.size() * 3 / 4] - sample[sample.size() / 4];
  if (range == 0) range = sample.back() - sample.front();
  const double deviation = range > 0 ? range / kQuartileRangeOfNormal : 1;
  return std::clamp(deviation * deviation, kLeastVariance, reading::kLargestNumber);
}

void Maximise(const Statistics& statistics, const Observations& observations, Model& model) {
  // A state that shrinks onto one point would make the likelihood infinite.
  constexpr double kLeastShareOfVariance = 1e-9;
  for (size_t state = 0; state < model.size(); ++state)
    model.start[state] =
        statistics.start(state) / static_cast<double>(observations.sequences.size());
  SetRows(statistics.transitions, model.transitions);
  if (model.dimensions() == 0) SetRows(statistics.symbols.transpose(), model.emissions);
  for (size_t d = 0; d < model.dimensions(); ++d) {
    const double least =
        std::max(kLeastShareOfVariance * TypicalVariance(observations, d), kLeastVariance);
    for (size_t state = 0; state < model.size(); ++state) {
      if (statistics.visits(state) < kLeastCount) continue;
      double& variance = model.variances(state, d);
      model.means(state, d) = statistics.means(d, state);
      variance = std::clamp(statistics.squares(d, state) / statistics.visits(state),
                            std::min(least, variance), reading::kLargestNumber);
    }
  }
}

Model RandomModel(size_t states, const Names& symbols, const Observations& observations,
                  double stickiness, Random& random) {
  const auto noise = [&] { return 0.1 + random.Fraction(); };
  Model model{.states = Names::Numbered(states), .symbols = symbols};
  model.start.assign(states, 1.0 / static_cast<double>(states));
  model.transitions = Matrix::NullaryExpr(states, states, noise);
  model.transitions.diagonal().array() += stickiness * static_cast<double>(states);
  SetRows(Matrix(model.transitions), model.transitions);
  model.emissions.setZero(states, symbols.size());
  for (const uint32_t symbol : observations.symbols) ++model.emissions(0, symbol);
  for (size_t state = states; state-- > 0;) {
    for (size_t i = 0; i < symbols.size(); ++i)
      model.emissions(state, i) = model.emissions(0, i) * noise();
  }
  SetRows(Matrix(model.emissions), model.emissions);
  model.means.resize(states, observations.dimensions);
  model.variances.resize(states, observations.dimensions);
  for (size_t d = 0; d < observations.dimensions; ++d)
    model.variances.col(d).setConstant(TypicalVariance(observations, d));
  for (size_t state = 0; state < states; ++state) {
    std::ranges::copy(observations.At(random.Below(observations.steps())),
                      RowOf(model.means, state).begin());
  }
  return model;
}

}  // namespace

double Reestimate(Model& model, const Observations& observations, Context& context) {
  const size_t longest = LongestSequence(observations);
  if (!FitsTrellis(model, longest, context)) return kLogZero;
  Statistics statistics(model);
  Matrix smoothed(longest, model.size());
  ForwardBackward passes(model, observations, context, &statistics.transitions);
  double log_likelihood = 0;
  for (const Steps sequence : observations.sequences) {
    log_likelihood += passes.Run(sequence, Posterior::kSmoothed, smoothed.data()).logarithm;
    if (log_likelihood == kLogZero || context.stopped()) return kLogZero;
    const FlushToZero flushing;
    statistics.Add(observations, sequence, smoothed);
  }
  const FlushToZero flushing;
  passes.FinishCounts();
  Maximise(statistics, observations, model);
  return log_likelihood;
}

Training BaumWelch(Model model, const Observations& observations, const TrainingOptions& options,
                   Context& context) {
  if (context.stopped()) return {.model = std::move(model)};
  Training training;
  std::vector<double>& history = training.log_likelihoods;
  while (!context.stopped()) {
    Model before = model;
    const double log_likelihood = Reestimate(model, observations, context);
    if (context.stopped()) {
      if (history.empty()) training.model = std::move(before);
      break;
    }
    if (log_likelihood == kLogZero) {
      training.impossible_step =
          Infer(model, observations, Posterior::kNone, context).impossible_step;
      break;
    }
    training.model = std::move(before);
    training.converged = !history.empty() && log_likelihood - history.back() < options.tolerance;
    const size_t iteration = history.size();
    history.push_back(log_likelihood);
    context.RecordStep([&] {
      return TraceStep{"iterate", 0, std::to_string(iteration),
                       fmt::format("log likelihood {:.12g}", log_likelihood)};
    });
    context.ReportProgress([&] {
      return Progress{"training", {{"iteration", iteration}, {"log likelihood", log_likelihood}}};
    });
    if (training.converged || iteration == options.iterations || !context.SpendWork()) break;
  }
  return training;
}

Model GuessModel(size_t states, const Names& symbols, const Observations& observations,
                 Random& random, Context& context) {
  constexpr int kGuesses = 6;
  constexpr int kTrialIterations = 10;
  Model best;
  double best_score = kLogZero;
  const size_t columns = states + symbols.size() + 2 * observations.dimensions;
  if (!context.FitsInMemory(4 * states * columns * sizeof(double))) return best;
  for (int guess = 0; guess < kGuesses && !context.stopped(); ++guess) {
    // States that last are common, and iterations find them only slowly from an even start.
    Model model = RandomModel(states, symbols, observations, guess % 2 == 0 ? 3 : 0, random);
    double score = kLogZero;
    for (int i = 0; i < kTrialIterations && !context.stopped(); ++i)
      score = std::max(score, Reestimate(model, observations, context));
    if (score <= best_score && (guess > 0 || context.stopped())) continue;
    best = std::move(model);
    best_score = score;
  }
  return best;
}

}  // namespace lyceum::sequences
