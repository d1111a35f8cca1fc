#include "services/inference/structure/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "services/inference/networks/forward.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

constexpr int kRefills = 6;
constexpr int kSweepsPerRefill = 8;
constexpr double kEffortBeforeLastRefill = 0.1;

// The logarithm of the chance of each of a variable's states, given the rest of a row.
void WeighStates(const Network& network, std::span<const uint32_t> tables, VariableId variable,
                 const Observations& filled, size_t row, std::vector<double>& weights) {
  weights.assign(network.StateCount(variable), 0);
  for (const uint32_t index : tables) {
    const Factor& table = network.tables[index];
    size_t corner = 0;
    for (size_t i = 0; i < table.variables.size(); ++i) {
      const VariableId each = table.variables[i];
      corner = corner * table.sizes[i] + (each == variable ? 0 : filled.columns[each][row]);
    }
    const size_t stride = table.StrideOf(variable);
    for (size_t state = 0; state < weights.size(); ++state)
      weights[state] += table.values[corner + state * stride];
  }
}

// Estimates the tables from `filled`, and draws each gap again. Only a network without arcs may
// meet gaps that are still open.
void Refill(Network network, const Observations& observations, Observations& filled, Random& random,
            Context& context) {
  const Estimator smoothed{.kind = Estimator::Kind::kBayesian, .sample_size = 1};
  smoothed.Estimate(CountFamilies(network, filled, context), network);
  for (Factor& table : network.tables) {
    for (double& value : table.values) value = std::log(value);
  }
  const JaggedArray<uint32_t> tables_of = TablesByVariable(network);
  std::vector<double> weights;
  for (const VariableId variable : network.ids()) {
    for (size_t row = 0; row < observations.size(); ++row) {
      if (observations.columns[variable][row] != Observations::kGap) continue;
      WeighStates(network, tables_of[variable], variable, filled, row, weights);
      if (context.ShouldStop(weights.size() * tables_of[variable].size())) return;
      const double largest = std::ranges::max(weights);
      double total = 0;
      for (double& weight : weights) total += weight = std::exp(weight - largest);
      filled.columns[variable][row] = PickState(weights, total, random);
    }
  }
}

absl::StatusOr<Learned> LearnWithGaps(Network network, const Observations& observations,
                                      const SearchOptions& search, const Estimator& estimator,
                                      Context& context) {
  Random random(context.seed().value_or(0));
  Observations filled = observations;
  Refill(network, observations, filled, random, context);
  if (context.stopped()) return absl::CancelledError();
  SearchOptions brief = search;
  brief.effort *= kEffortBeforeLastRefill;
  LYCEUM_RETURN_IF_ERROR(SearchForArcs(filled, brief, network, context).status());
  for (int refill = 1; refill <= kRefills && !context.stopped(); ++refill) {
    for (int i = 0; i < kSweepsPerRefill; ++i)
      Refill(network, observations, filled, random, context);
    context.RecordStep([&] { return TraceStep{"refill", 0, fmt::format("{}", refill)}; });
    Network next = network;
    // A search that is cut short may be far behind the last whole one.
    if (SearchForArcs(filled, refill < kRefills ? brief : search, next, context).ok() &&
        !context.stopped()) {
      network = std::move(next);
    }
  }
  LYCEUM_ASSIGN_OR_RETURN(FitResult result, Fit(network, observations, {estimator}, context));
  if (result.best) {
    const Scores scores(*result.best, observations, search.criterion.sample_size);
    return Learned{*std::move(result.best), scores};
  }
  Context unlimited;
  return Learned{FitByCounting(std::move(network), filled, estimator, unlimited)};
}

}  // namespace

absl::StatusOr<Learned> LearnNetwork(Network network, const Observations& observations,
                                     const SearchOptions& search, const Estimator& estimator,
                                     Context& context) {
  LYCEUM_RETURN_IF_ERROR(estimator.Check());
  if (network.size() == 0) return BadInput("INVALID_DATA", "no column is left to learn from");
  LYCEUM_RETURN_IF_ERROR(SetArcs({}, network, context));
  if (observations.GapCount() > 0)
    return LearnWithGaps(std::move(network), observations, search, estimator, context);
  LYCEUM_ASSIGN_OR_RETURN(const double claimed,
                          SearchForArcs(observations, search, network, context));
  Context unlimited;  // One pass over the rows is due even after a stop.
  Fitted fitted = FitByCounting(std::move(network), observations, estimator, unlimited);
  // These scores share no counts with the search, and so check it.
  const Scores scores(fitted, observations, search.criterion.sample_size);
  const double score =
      search.criterion.kind == Criterion::Kind::kBic ? scores.bic : scores.bdeu.value_or(0);
  if (std::abs(score - claimed) > 0.01 + 1e-6 * std::abs(score)) {
    return absl::InternalError(fmt::format("the search claims {}, not {}", claimed, score));
  }
  return Learned{std::move(fitted), scores};
}

}  // namespace lyceum::inference
