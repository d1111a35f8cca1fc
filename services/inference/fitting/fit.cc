#include "services/inference/fitting/fit.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/core/random.h"
#include "services/inference/fitting/expectation.h"

namespace lyceum::inference {
namespace {

constexpr uint32_t kStartsWithHiddenVariables = 5;
constexpr size_t kCopiesOfTables = 8;

// Random counts break the symmetry among a hidden variable's states. They are added to those that
// were seen, if any are given, so that a table with plenty of data starts close to its estimate.
void DrawTables(std::vector<Factor> counts, bool keeps_counts, Random& random, Network& network) {
  for (Factor& table : counts) {
    for (double& count : table.values) count = (keeps_counts ? count : 0) + 0.1 + random.Fraction();
  }
  Estimator().Estimate(counts, network);
}

// One start of EM. Its tables are the last whose likelihood is known.
Fitted Climb(Network next, uint32_t start, Expectation& expectation, const FitOptions& options,
             double least_gain, Context& context) {
  Fitted fitted{.has_converged = false};
  std::vector<Factor> counts;
  double objective = kLogZero;
  for (uint32_t iteration = 0;; ++iteration) {
    const double log_likelihood = expectation.Run(next, counts, context);
    if (context.stopped() || log_likelihood == kLogZero) break;
    const double before =
        std::exchange(objective, log_likelihood + options.estimator.LogPrior(next));
    if (iteration == 0) fitted.network = next;
    std::swap(fitted.network.tables, next.tables);
    std::swap(fitted.counts, counts);
    fitted.log_likelihoods.push_back(fitted.log_likelihood = log_likelihood);
    context.RecordStep([&] {
      return TraceStep{"em", 0, fmt::format("start {}, iteration {}", start, iteration),
                       fmt::format("log-likelihood {:.10g}", log_likelihood)};
    });
    context.ReportProgress([&] {
      return Progress{
          "EM", {{"start", start}, {"iteration", iteration}, {"log-likelihood", log_likelihood}}};
    });
    fitted.has_converged = objective - before < least_gain;
    if (fitted.has_converged || iteration == options.iterations || !context.SpendWork()) break;
    options.estimator.Estimate(fitted.counts, next);
  }
  return fitted;
}

uint32_t StartsFor(const Network& network, const Observations& observations,
                   const FitOptions& options) {
  if (options.starts > 0) return options.starts;
  if (options.starts_from_tables) return 1;
  for (const VariableId variable : network.ids()) {
    if (observations.GapsIn(variable) == observations.size()) return kStartsWithHiddenVariables;
  }
  return 1;
}

Fitted FromCounts(Network network, std::vector<Factor> counts, const Estimator& estimator) {
  estimator.Estimate(counts, network);
  const double log_likelihood = LogLikelihood(network, counts);
  return {std::move(network), std::move(counts), log_likelihood};
}

}  // namespace

Fitted FitByCounting(Network network, const Observations& observations, const Estimator& estimator,
                     Context& context) {
  std::vector<Factor> counts = CountFamilies(network, observations, context);
  return FromCounts(std::move(network), std::move(counts), estimator);
}

absl::StatusOr<FitResult> Fit(const Network& network, const Observations& observations,
                              const FitOptions& options, Context& context) {
  LYCEUM_RETURN_IF_ERROR(options.estimator.Check());
  if (!context.FitsInMemory(kCopiesOfTables * network.MemoryBytes())) return FitResult();
  Expectation expectation(network, observations, context);
  if (context.stopped()) return FitResult{.remark = expectation.refusal()};
  if (!expectation.has_gaps())
    return FitResult{FromCounts(network, expectation.seen(), options.estimator)};

  const auto objective = [&](const Fitted& fitted) {
    return fitted.log_likelihood + options.estimator.LogPrior(fitted.network);
  };
  const double least_gain = options.tolerance * static_cast<double>(observations.size());
  const uint32_t starts = StartsFor(network, observations, options);
  Random random(context.seed().value_or(0));
  std::optional<Fitted> best;
  for (uint32_t start = 1; start <= starts && !context.stopped(); ++start) {
    Network first = network;
    if (start > 1 || !options.starts_from_tables)
      DrawTables(expectation.seen(), start == 1, random, first);
    Fitted fitted = Climb(std::move(first), start, expectation, options, least_gain, context);
    if (fitted.log_likelihoods.empty()) {
      if (context.stopped()) break;
      return BadInput("INVALID_DATA",
                      "some row has probability 0 under the network's tables, so EM cannot start "
                      "from them");
    }
    if (!best || objective(fitted) > objective(*best)) best = std::move(fitted);
    best->starts = start;
  }
  return FitResult{std::move(best)};
}

}  // namespace lyceum::inference
