// Networks for tests.
#pragma once

#include <gmock/gmock.h>

#include <numeric>
#include <string>

#include "services/core/jagged_array.h"
#include "services/core/random.h"
#include "services/inference/networks/query.h"

namespace lyceum::test {

// Its states are "0", "1" and so on.
inline inference::VariableId AddVariable(inference::Network& network, uint32_t states,
                                         const std::vector<inference::VariableId>& parents = {},
                                         std::vector<double> values = {}) {
  inference::Variable variable{std::to_string(network.size())};
  for (uint32_t i = 0; i < states; ++i) variable.states.push_back(std::to_string(i));
  const inference::VariableId added = network.Add(std::move(variable));
  network.SetTable(added, parents, std::move(values));
  return added;
}

struct NetworkRecipe {
  size_t variables = 7;
  uint32_t most_states = 3;
  size_t most_parents = 3;
  double zeros = 0.2;  // Their share of the tables.
  bool is_markov = false;
};

inline inference::Network RandomNetwork(Random& random, const NetworkRecipe& recipe = {}) {
  inference::Network network;
  for (size_t i = 0; i < recipe.variables; ++i) {
    std::vector<inference::VariableId> parents(std::min(i, recipe.most_parents));
    for (inference::VariableId& parent : parents) parent = inference::VariableId(random.Below(i));
    SortUnique(parents);
    random.Shuffle(parents);
    const uint32_t states = random.Below(10) == 0 ? 1 : 2 + random.Below(recipe.most_states - 1);
    std::vector<double>& values = network.tables[AddVariable(network, states, parents)].values;
    for (auto row = values.begin(); row != values.end(); row += states) {
      std::generate_n(row, states,
                      [&] { return random.Fraction() < recipe.zeros ? 0 : random.Fraction(); });
      row[random.Below(states)] += 0.1;
      const double sum = recipe.is_markov ? 0.1 : std::accumulate(row, row + states, 0.0);
      std::for_each_n(row, states, [&](double& value) { value /= sum; });
    }
  }
  network.is_markov = recipe.is_markov;
  return network;
}

// Each variable is observed, a target, both or neither.
inline inference::Query RandomQuery(Random& random, const inference::Network& network) {
  inference::Query query;
  for (const inference::VariableId variable : network.ids()) {
    query.evidence.push_back(random.Below(4) == 0 ? random.Below(network.StateCount(variable))
                                                  : inference::kUnobserved);
    if (random.Below(2) == 0) query.targets.push_back(variable);
  }
  random.Shuffle(query.targets);
  return query;
}

// A uniform class, the target, and for each pair an observed child with those two likelihoods.
inline std::pair<inference::Network, inference::Query> ObservedChildren(
    const std::vector<std::pair<double, double>>& likelihoods) {
  inference::Network network;
  const inference::VariableId root = AddVariable(network, 2);
  for (const auto& [a, b] : likelihoods) AddVariable(network, 2, {root}, {a, 1 - a, b, 1 - b});
  inference::Query query{.evidence = inference::Evidence(network.size(), 0), .targets = {root}};
  query.evidence[root] = inference::kUnobserved;
  return {std::move(network), std::move(query)};
}

inline auto Near(const std::vector<double>& expected, double tolerance = 1e-12) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

}  // namespace lyceum::test
