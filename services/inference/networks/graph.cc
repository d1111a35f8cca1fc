#include "services/inference/networks/graph.h"

#include <algorithm>

namespace lyceum::inference {
namespace {

std::vector<bool> Flags(const Network& network, std::span<const VariableId> variables) {
  std::vector<bool> flags(network.size());
  for (const VariableId variable : variables) flags[variable] = true;
  return flags;
}

// A breadth-first search over variables, each of which can be entered in two ways.
class PathSearch {
 public:
  PathSearch(const Network& network, std::span<const VariableId> given)
      : network_(network),
        tables_of_(TablesByVariable(network)),
        is_given_(Flags(network, given)),
        opens_collider_(WithAncestors(network, {given.begin(), given.end()})),
        is_reached_(2 * network.size()) {}

  std::vector<VariableId> Run(std::span<const VariableId> from, const std::vector<bool>& is_goal) {
    for (const VariableId start : from) Reach({start, false, kStart});
    for (size_t next = 0; next < steps_.size(); ++next) {
      if (!is_goal[steps_[next].variable]) {
        Expand(next);
        continue;
      }
      std::vector<VariableId> path;
      for (size_t at = next; at != kStart; at = steps_[at].previous) {
        path.push_back(steps_[at].variable);
      }
      std::ranges::reverse(path);
      return path;
    }
    return {};
  }

 private:
  static constexpr size_t kStart = SIZE_MAX;

  struct Step {
    VariableId variable;
    bool is_from_parent;
    size_t previous;
  };

  void Reach(Step step) {
    const size_t key = 2 * step.variable + step.is_from_parent;
    if (!is_reached_[key]) steps_.push_back(step);
    is_reached_[key] = true;
  }

  void Expand(size_t index) {
    const auto [variable, is_from_parent, previous] = steps_[index];
    const bool passes = !is_given_[variable];
    const bool passes_up = is_from_parent ? opens_collider_[variable] : passes;
    for (const uint32_t table : tables_of_[variable]) {
      if (!network_.is_markov && table != variable) {
        if (passes) Reach({VariableId(table), true, index});
      } else if (passes_up) {
        for (const VariableId other : network_.tables[table].variables) {
          if (other != variable) Reach({other, false, index});
        }
      }
    }
  }

  const Network& network_;
  JaggedArray<uint32_t> tables_of_;
  std::vector<bool> is_given_;
  std::vector<bool> opens_collider_;
  std::vector<bool> is_reached_;
  std::vector<Step> steps_;
};

}  // namespace

JaggedArray<uint32_t> TablesByVariable(const Network& network) {
  return JaggedArray<uint32_t>::Grouped(network.size(), [&](auto add) {
    for (uint32_t table = 0; table < network.tables.size(); ++table) {
      for (const VariableId variable : network.tables[table].variables) add(variable, table);
    }
  });
}

std::vector<VariableId> TopologicalOrder(const Network& network) {
  const JaggedArray<uint32_t> tables_of = TablesByVariable(network);
  std::vector<size_t> waits_for(network.size());
  std::vector<VariableId> order;
  order.reserve(network.size());
  for (const VariableId variable : network.ids()) {
    waits_for[variable] = network.Parents(variable).size();
    if (waits_for[variable] == 0) order.push_back(variable);
  }
  for (size_t next = 0; next < order.size(); ++next) {
    for (const uint32_t child : tables_of[order[next]]) {
      if (child != order[next] && --waits_for[child] == 0) order.emplace_back(child);
    }
  }
  return order;
}

std::vector<bool> WithAncestors(const Network& network, std::vector<VariableId> variables) {
  std::vector<bool> flags(network.size(), network.is_markov);
  while (!variables.empty()) {
    const VariableId variable = variables.back();
    variables.pop_back();
    if (flags[variable]) continue;
    flags[variable] = true;
    for (const VariableId parent : network.Parents(variable)) variables.push_back(parent);
  }
  return flags;
}

std::vector<VariableId> ObservedIn(const Evidence& evidence) {
  std::vector<VariableId> observed;
  for (const VariableId variable : IdsBelow<VariableId>(evidence.size())) {
    if (evidence[variable] != kUnobserved) observed.push_back(variable);
  }
  return observed;
}

std::vector<VariableId> MarkovBlanket(const Network& network,
                                      const JaggedArray<uint32_t>& tables_of, VariableId variable) {
  std::vector<VariableId> blanket;
  for (const uint32_t table : tables_of[variable]) {
    for (const VariableId other : network.tables[table].variables) {
      if (other != variable) blanket.push_back(other);
    }
  }
  SortUnique(blanket);
  return blanket;
}

std::vector<VariableId> OpenPath(const Network& network, std::span<const VariableId> from,
                                 std::span<const VariableId> to,
                                 std::span<const VariableId> given) {
  return PathSearch(network, given).Run(from, Flags(network, to));
}

}  // namespace lyceum::inference
