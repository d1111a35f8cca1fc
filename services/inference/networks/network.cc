#include "services/inference/networks/network.h"

#include <cmath>
#include <utility>

namespace lyceum::inference {

VariableId Network::Add(Variable variable) {
  const VariableId added(size());
  variables.push_back(std::move(variable));
  tables.emplace_back();
  SetTable(added, {});
  return added;
}

void Network::SetTable(VariableId child, std::span<const VariableId> parents,
                       std::vector<double> values) {
  std::vector<VariableId> family(parents.begin(), parents.end());
  family.push_back(child);
  if (values.empty()) {
    values.assign(static_cast<size_t>(CellsOver(family)), 1.0 / StateCount(child));
  }
  tables[child] = FactorOver(std::move(family));
  tables[child].values = std::move(values);
}

Factor Network::FactorOver(std::vector<VariableId> scope) const {
  Factor factor{std::move(scope)};
  factor.sizes.reserve(factor.variables.size());
  for (const VariableId variable : factor.variables) factor.sizes.push_back(StateCount(variable));
  return factor;
}

double Network::CellsOver(std::span<const VariableId> scope) const {
  double cells = 1;
  for (const VariableId variable : scope) cells *= StateCount(variable);
  return cells;
}

double Network::LogWeight(std::span<const uint32_t> states) const {
  double sum = 0;
  for (const Factor& table : tables) sum += std::log(table.At(states));
  return sum;
}

std::string Network::Spell(std::span<const VariableId> scope,
                           std::span<const uint32_t> states) const {
  std::string text;
  for (const VariableId each : scope) {
    if (!text.empty()) text += ' ';
    text += variables[each].name + '=' + variables[each].states[states[each]];
  }
  return text;
}

uint64_t Network::ParameterCount() const {
  uint64_t count = 0;
  for (const Factor& table : tables) {
    count += table.values.size() - (is_markov ? 0 : table.values.size() / table.sizes.back());
  }
  return count;
}

size_t Network::MemoryBytes() const {
  size_t bytes = sizeof(Network) + name.size();
  for (const Variable& variable : variables) {
    bytes += sizeof(Variable) + variable.name.size();
    for (const std::string& state : variable.states) bytes += sizeof(std::string) + state.size();
  }
  for (const Factor& table : tables) {
    bytes += sizeof(Factor) + (table.values.capacity() + table.variables.size()) * sizeof(double);
  }
  return bytes;
}

}  // namespace lyceum::inference
