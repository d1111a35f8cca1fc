// A discrete model: variables, and tables whose product is the joint distribution. It is a plain
// value. The readers check what must hold of it; code that builds one sees to that itself.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "services/inference/networks/factor.h"

namespace lyceum::inference {

struct Variable {
  std::string name;
  std::vector<std::string> states;  // At least one.
};

struct Network {
  std::string name;
  std::vector<Variable> variables;
  // In a Bayesian network `tables[v]` is over the parents of `v` and then `v`, each of its rows
  // sums to 1, and the arcs form no cycle. A Markov network has any tables of numbers that are
  // finite and not negative, as long as each variable is in one.
  std::vector<Factor> tables;
  bool is_markov = false;

  size_t size() const { return variables.size(); }
  IdRange<VariableId> ids() const { return IdsBelow<VariableId>(size()); }
  uint32_t StateCount(VariableId variable) const { return variables[variable].states.size(); }

  // These three are for Bayesian networks.
  std::span<const VariableId> Parents(VariableId child) const {
    return {tables[child].variables.data(), tables[child].variables.size() - 1};
  }
  // It starts without parents, and with a uniform table.
  VariableId Add(Variable variable);
  // Without `values`, each row is uniform.
  void SetTable(VariableId child, std::span<const VariableId> parents,
                std::vector<double> values = {});

  // A table over `scope` that has no values yet.
  Factor FactorOver(std::vector<VariableId> scope) const;
  // As a double, because it may be beyond any integer.
  double CellsOver(std::span<const VariableId> scope) const;
  // The logarithm of the tables' product where each variable has its one of `states`.
  double LogWeight(std::span<const uint32_t> states) const;
  // "rain=yes wind=low"
  std::string Spell(std::span<const VariableId> scope, std::span<const uint32_t> states) const;
  // The free parameters of a Bayesian network, or all the numbers of a Markov network.
  uint64_t ParameterCount() const;
  size_t MemoryBytes() const;
};

// A state for each variable of a network, or `kUnobserved`.
using Evidence = std::vector<uint32_t>;
inline constexpr uint32_t kUnobserved = std::numeric_limits<uint32_t>::max();

// The logarithm of a probability of zero.
inline constexpr double kLogZero = -std::numeric_limits<double>::infinity();

}  // namespace lyceum::inference
