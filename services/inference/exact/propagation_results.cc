// The members of `Propagation` that read its results, in the network's own states and order.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "services/inference/exact/propagation.h"

namespace lyceum::inference {
namespace {

constexpr size_t kMostValuesInTrace = 16;

std::string NamesOf(const Network& network, std::span<const VariableId> variables) {
  std::vector<std::string_view> names;
  for (const VariableId variable : variables) names.emplace_back(network.variables[variable].name);
  return fmt::format("{}", fmt::join(names, ","));
}

std::string SpellTable(const Network& network, uint32_t table) {
  const std::span<const VariableId> variables = network.tables[table].variables;
  if (network.is_markov) return fmt::format("t{}({})", table, NamesOf(network, variables));
  return fmt::format("P({}{}{})", network.variables[table].name, variables.size() > 1 ? "|" : "",
                     NamesOf(network, variables.first(variables.size() - 1)));
}

}  // namespace

Factor Propagation::Posterior(const Network& network, const Domains& domains,
                              std::vector<VariableId> scope, CliqueId home,
                              const Part& part) const {
  const auto cells = static_cast<size_t>(network.CellsOver(scope));
  Factor posterior = network.FactorOver(std::move(scope));
  posterior.values.resize(cells);
  std::vector<Axis> axes;
  const size_t start = domains.Slice(
      posterior, axes, [&](VariableId variable) { return tree_.StrideOf(variable, home, part); });
  double total = 0;
  ForEachCell(axes, start, 0, [&](size_t cell, size_t place) {
    total += posterior.values[cell] = axes.empty() ? 1 : ProbabilityAt(part.start + place);
  });
  for (double& value : posterior.values) value /= total;
  return posterior;
}

double Propagation::ProbabilityAt(size_t place) const {
  return arithmetic_ == Arithmetic::kSum ? values_[place] : std::exp(values_[place]);
}

Factor Propagation::Marginal(const Network& network, const Domains& domains,
                             VariableId variable) const {
  const CliqueId home = tree_.CliqueOf(variable);
  return Posterior(network, domains, {variable}, home,
                   {.axes = 1, .start = home.valid() ? layout_.marginals[home] : 0});
}

Factor Propagation::Joint(const Network& network, const Domains& domains) const {
  return Posterior(network, domains, tree_.shape().kept, layout_.joint_home, layout_.joint);
}

void Propagation::AddFamilies(const Network& network, const Domains& domains, double weight,
                              std::span<Factor> counts) {
  for (const JunctionTree::Table& table : tree_.tables()) {
    const size_t start = domains.Slice(
        network.tables[table.index], axes_,
        [&](VariableId variable) { return tree_.StrideOf(variable, table.home, table.part); });
    std::vector<double>& sums = counts[table.index].values;
    ForEachCell(axes_, start, layout_.families + table.part.start, [&](size_t cell, size_t place) {
      sums[cell] += axes_.empty() ? weight : weight * ProbabilityAt(place);
    });
  }
}

double Propagation::Explain(const Network& network, const Domains& domains,
                            std::vector<uint32_t>& states, Context& context) {
  arithmetic_ = Arithmetic::kLogMax;
  const double log_best = Collect(network, domains, context);
  states.assign(network.size(), 0);
  if (log_best == kLogZero) return log_best;
  std::vector<double> scores;
  for (size_t i = tree_.size(); i-- > 0;) {
    const std::span<const VariableId> variables = tree_.Variables(CliqueId(i));
    BeginSweep(CliqueId(i));
    scores.assign(sweep_.sizes[0], 0);
    for (const auto& [values, axes] : sweep_.inputs) {
      size_t place = 0;
      size_t stride = 1;
      for (size_t axis = variables.size(); axis-- > 1;) {
        if ((axes >> axis & 1) == 0) continue;
        place += states[variables[axis]] * stride;
        stride *= sweep_.sizes[axis];
      }
      for (size_t state = 0; state < scores.size(); ++state) {
        scores[state] += values[place + state * stride];
      }
    }
    states[variables[0]] = std::ranges::max_element(scores) - scores.begin();
  }
  for (const VariableId variable : network.ids())
    states[variable] = domains[variable][states[variable]];
  return log_best;
}

TraceStep Propagation::Describe(CliqueId clique, const Network& network) const {
  const auto spell_message = [&](CliqueId from) {
    return fmt::format("f{}({})", from + 1, NamesOf(network, tree_.Variables(from).subspan(1)));
  };
  std::vector<std::string> inputs;
  for (const uint32_t table : tree_.TablesIn(clique)) {
    inputs.push_back(SpellTable(network, tree_.tables()[table].index));
  }
  for (const CliqueId child : tree_.Children(clique)) inputs.push_back(spell_message(child));
  const Part& message = tree_[clique].message;
  std::string result = fmt::format("{} numbers", message.cells);
  if (message.cells <= kMostValuesInTrace) {
    std::vector<double> values;
    // Rounding a number for show must not look like an underflow of the run.
    for (const double value : Cells(message.start, message.cells)) {
      const double log_value = LogOf(value) + scales_[clique].log_total;
      values.push_back(log_value < -700 ? 0 : std::exp(std::min(log_value, 700.0)));
    }
    result = fmt::format("{:.4g}", fmt::join(values, " "));
  }
  return {arithmetic_ == Arithmetic::kLogMax ? "max-out" : "sum-out", 0,
          network.variables[tree_.Variables(clique).front()].name,
          fmt::format("{} gives {} = {}", fmt::join(inputs, " "), spell_message(clique), result)};
}

}  // namespace lyceum::inference
