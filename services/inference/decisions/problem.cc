#include "services/inference/decisions/problem.h"

#include <fmt/core.h>

#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

absl::Status CheckUtilities(const Diagram& diagram, const Evidence& evidence) {
  const Network& network = diagram.network;
  if (!Contains(diagram.kinds, NodeKind::kUtility)) {
    return BadInput("INVALID_NETWORK",
                    "this network has no utility node; 'lyceum infer' works out probabilities");
  }
  for (const VariableId variable : network.ids()) {
    const std::string& name = network.variables[variable].name;
    if (diagram.kinds[variable] == NodeKind::kUtility && evidence[variable] != kUnobserved)
      return BadInput("INVALID_EVIDENCE", fmt::format("the utility '{}' cannot be given", name));
    for (const VariableId parent : network.Parents(variable)) {
      if (diagram.kinds[parent] != NodeKind::kUtility) continue;
      return BadInput("INVALID_NETWORK", fmt::format("the utility '{}' cannot be a parent of '{}'",
                                                     network.variables[parent].name, name));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckEvidenceComesFirst(const DecisionProblem& problem,
                                     const std::vector<VariableId>& given) {
  const Network& network = problem.network;
  const std::vector<bool> is_above_any = WithAncestors(network, given);
  for (const Stage& stage : problem.stages) {
    for (size_t i = 0; is_above_any[stage.decision] && i < given.size(); ++i) {
      if (!WithAncestors(network, {given[i]})[stage.decision]) continue;
      return BadInput(
          "INVALID_EVIDENCE",
          fmt::format("'{}' depends on the decision '{}', so give that decision too",
                      network.variables[given[i]].name, network.variables[stage.decision].name));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<DecisionProblem> DecisionProblem::From(const Diagram& diagram,
                                                      const Schedule& schedule, Evidence evidence) {
  LYCEUM_RETURN_IF_ERROR(CheckUtilities(diagram, evidence));
  const std::vector<VariableId> given = ObservedIn(evidence);
  DecisionProblem problem{diagram.network, diagram.kinds, std::move(evidence)};
  for (const VariableId variable : diagram.network.ids()) {
    if (diagram.network.StateCount(variable) == 1) problem.evidence[variable] = 0;
  }
  std::vector<VariableId> observed;
  for (const Stage& stage : schedule.stages) {
    problem.network.SetTable(stage.decision, {});
    std::ranges::copy_if(stage.observed, std::back_inserter(observed),
                         [&](VariableId each) { return !problem.IsFixed(each); });
    if (!problem.IsFixed(stage.decision))
      problem.stages.push_back({std::exchange(observed, {}), stage.decision});
  }
  LYCEUM_RETURN_IF_ERROR(CheckEvidenceComesFirst(problem, given));
  return problem;
}

std::vector<VariableId> DecisionProblem::Relevant() const {
  std::vector<VariableId> lowest = ObservedIn(evidence);  // A utility has one state.
  for (const Stage& stage : stages) {
    lowest.insert(lowest.end(), stage.observed.begin(), stage.observed.end());
    lowest.push_back(stage.decision);
  }
  const std::vector<bool> is_relevant = WithAncestors(network, std::move(lowest));
  std::vector<VariableId> relevant;
  for (const VariableId variable : network.ids()) {
    if (is_relevant[variable]) relevant.push_back(variable);
  }
  return relevant;
}

VariableId DecisionProblem::ObserveEarly(VariableId variable) {
  const std::vector<bool> affects = WithAncestors(network, {variable});
  size_t first = stages.size();
  while (first > 0 && !affects[stages[first - 1].decision]) --first;
  if (first == stages.size()) return {};
  for (Stage& stage : stages) std::erase(stage.observed, variable);
  if (!IsFixed(variable)) stages[first].observed.push_back(variable);
  return stages[first].decision;
}

}  // namespace lyceum::inference
