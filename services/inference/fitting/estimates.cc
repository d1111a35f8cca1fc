#include "services/inference/fitting/estimates.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "services/inference/fitting/observations.h"

namespace lyceum::inference {
namespace {

double Total(std::span<const double> row) { return std::accumulate(row.begin(), row.end(), 0.0); }

std::string SpellRow(const Network& network, VariableId child, size_t row) {
  const std::span<const VariableId> parents = network.Parents(child);
  std::vector<uint32_t> states(network.size());
  for (size_t i = parents.size(); i-- > 0; row /= network.StateCount(parents[i]))
    states[parents[i]] = row % network.StateCount(parents[i]);
  return fmt::format("'{}'{}{}", network.variables[child].name, parents.empty() ? "" : " given ",
                     network.Spell(parents, states));
}

}  // namespace

absl::Status Estimator::Check() const {
  const auto refuse = [](const char* message) { return BadInput("INVALID_OPTION", message); };
  for (const double number : {alpha, sample_size}) {
    const bool is_in_range = number >= 1e-9 && number <= 1e12;
    if (number != 0 && !is_in_range) return refuse("a prior's strength is from 1e-9 to 1e12");
  }
  if (alpha > 0 && sample_size > 0) return refuse("give a prior's alpha or its rows, not both");
  if (kind == Kind::kMaximumLikelihood && alpha + sample_size > 0)
    return refuse("maximum likelihood has no prior; choose the estimate map or bayes");
  if (kind == Kind::kMap && alpha > 0 && alpha < 1)
    return refuse("a MAP estimate needs an alpha of at least 1, or the posterior may have no mode");
  return absl::OkStatus();
}

double Estimator::PseudoCount(const Factor& table) const {
  if (kind == Kind::kMaximumLikelihood) return 0;
  if (sample_size > 0) return sample_size / static_cast<double>(table.values.size());
  if (alpha == 0) return 1;
  return kind == Kind::kMap ? alpha - 1 : alpha;
}

void Estimator::Estimate(std::span<const Factor> counts, Network& network) const {
  for (const VariableId variable : network.ids()) {
    Factor& table = network.tables[variable];
    const double added = PseudoCount(table);
    std::ranges::transform(counts[variable].values, table.values.begin(),
                           [&](double count) { return count + added; });
    ForEachRow(table, [](std::span<double> row) {
      const double total = Total(row);
      for (double& value : row)
        value = total > 0 ? value / total : 1 / static_cast<double>(row.size());
    });
  }
}

double Estimator::LogPrior(const Network& network) const {
  double sum = 0;
  for (const Factor& table : network.tables) {
    const double weight = PseudoCount(table);
    if (weight == 0) continue;
    for (const double value : table.values) sum += weight * std::log(value);
  }
  return sum;
}

UnseenRows::UnseenRows(const Network& network, std::span<const Factor> counts) {
  for (const VariableId variable : network.ids()) {
    size_t index = 0;
    ForEachRow(counts[variable], [&](std::span<const double> row) {
      if (Total(row) == 0 && count++ == 0) first = SpellRow(network, variable, index);
      ++index;
    });
  }
}

double LogLikelihood(const Network& network, std::span<const Factor> counts) {
  double sum = 0;
  for (const VariableId variable : network.ids()) {
    const std::vector<double>& seen = counts[variable].values;
    for (size_t cell = 0; cell < seen.size(); ++cell) {
      if (seen[cell] > 0) sum += seen[cell] * std::log(network.tables[variable].values[cell]);
    }
  }
  return sum;
}

}  // namespace lyceum::inference
