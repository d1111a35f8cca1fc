#include "services/inference/decisions/elimination_plan.h"

#include <algorithm>
#include <cmath>

#include "services/inference/exact/elimination_graph.h"
#include "services/inference/exact/triangulation.h"

namespace lyceum::inference {
namespace {

std::vector<std::vector<VariableId>> GroupsOf(const DecisionProblem& problem) {
  std::vector<std::vector<VariableId>> groups = {problem.Relevant()};
  std::vector<bool> is_in_stage(problem.network.size());
  for (size_t i = problem.stages.size(); i-- > 0;) {
    const auto& [observed, decision] = problem.stages[i];
    groups.push_back({decision});
    groups.push_back(observed);
    is_in_stage[decision] = true;
    for (const VariableId each : observed) is_in_stage[each] = true;
  }
  std::erase_if(groups.front(),
                [&](VariableId each) { return is_in_stage[each] || problem.IsFixed(each); });
  return groups;
}

EliminationGraph GraphOf(const DecisionProblem& problem) {
  const Network& network = problem.network;
  std::vector<uint32_t> sizes;
  for (const VariableId variable : network.ids()) sizes.push_back(network.StateCount(variable));
  EliminationGraph graph(sizes);
  const auto join = [&](const std::vector<VariableId>& variables) {
    std::vector<uint32_t> free;
    std::ranges::copy_if(variables, std::back_inserter(free),
                         [&](VariableId each) { return !problem.IsFixed(each); });
    graph.JoinAll(free);
  };
  for (const VariableId variable : problem.Relevant()) join(network.tables[variable].variables);
  if (!problem.stages.empty()) {
    // The first decision's expected utilities may depend on all that it observes.
    std::vector<VariableId> first = problem.stages.front().observed;
    first.push_back(problem.stages.front().decision);
    join(first);
  }
  return graph;
}

}  // namespace

EliminationPlan::EliminationPlan(const DecisionProblem& problem, Context& context) {
  EliminationGraph graph = GraphOf(problem);
  for (std::vector<VariableId>& group : GroupsOf(problem)) {
    while (!group.empty() && cells < kHopelessCells && !context.ShouldStop(4 * group.size())) {
      const auto next = std::ranges::min_element(group, {}, [&](VariableId each) {
        return std::pair(graph[each].fill.weighted, graph[each].log_cells);
      });
      const double step = std::round(std::min(std::exp(graph[*next].log_cells), kHopelessCells));
      cells += step;
      largest = std::max(largest, step);
      if (cells < kHopelessCells) graph.Eliminate(*next);
      order.push_back(*next);
      group.erase(next);
    }
  }
}

// A step holds a few copies of its table, and leaves a probability and a utility of at most half
// its size.
double EliminationPlan::MemoryBytes() const { return sizeof(double) * (4 * largest + cells); }

}  // namespace lyceum::inference
