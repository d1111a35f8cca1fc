#include <algorithm>
#include <string>

#include "services/inference/decisions/advice.h"
#include "services/inference/decisions/elimination_plan.h"
#include "services/inference/exact/exact.h"
#include "services/inference/noisy_or/appraisal.h"

namespace lyceum::inference {
namespace {

constexpr size_t kMostLinks = 1000;
constexpr double kMostCells = 3e7;
constexpr VariableId kDecision(0);

// The model as a Bayesian network, in which the decision is a root. A node becomes a chain that
// takes in one parent at a time, so no table has more than three parents.
class Tables {
 public:
  explicit Tables(const NoisyOrModel& model) : model_(model) {
    Add(model.actions.size(), {}, {});
    for (size_t node = 0; node < model.nodes.size(); ++node) AddNode(node);
  }

  const Network& network() const { return network_; }
  const Evidence& evidence() const { return evidence_; }
  VariableId VariableOf(uint32_t node) const { return variables_[node]; }

  Diagram WithUtilities() && {
    std::vector<NodeKind> kinds(network_.size(), NodeKind::kChance);
    kinds[kDecision] = NodeKind::kDecision;
    std::vector<double> costs;
    costs.reserve(model_.actions.size());
    for (const NoisyOrModel::Action& action : model_.actions) costs.push_back(-action.cost);
    Add(1, {kDecision}, std::move(costs));
    for (const uint32_t node : model_.watched) {
      if (model_.nodes[node].loss != 0) Add(1, {variables_[node]}, {0, -model_.nodes[node].loss});
    }
    kinds.resize(network_.size(), NodeKind::kUtility);
    return {std::move(network_), std::move(kinds)};
  }

 private:
  VariableId Add(size_t states, const std::vector<VariableId>& parents, std::vector<double> table) {
    const VariableId added =
        network_.Add({std::to_string(network_.size()), std::vector<std::string>(states)});
    network_.SetTable(added, parents, std::move(table));
    evidence_.push_back(kUnobserved);
    return added;
  }

  // For each action, the chance that none of a node's links from `parent` fires. Just one if the
  // actions agree.
  std::vector<double> Failures(size_t node, uint32_t parent) const {
    std::vector<double> failures(model_.actions.size(), 1);
    for (const uint32_t link : model_.LinksOf(node)) {
      for (size_t i = 0; i < failures.size() && model_.links[link].parent == parent; ++i) {
        if (!Contains(model_.actions[i].cuts, link)) failures[i] *= 1 - model_.links[link].strength;
      }
    }
    if (std::ranges::count(failures, failures[0]) == std::ssize(failures)) failures.resize(1);
    return failures;
  }

  void AddNode(size_t node) {
    const NoisyOrModel::Node& own = model_.nodes[node];
    std::vector<uint32_t> parents;
    for (const uint32_t link : model_.LinksOf(node)) parents.push_back(model_.links[link].parent);
    SortUnique(parents);
    VariableId last = parents.empty() ? Add(2, {}, {1 - own.leak, own.leak}) : VariableId();
    for (const uint32_t parent : parents) {
      const std::vector<double> failures = Failures(node, parent);
      const double base = last.valid() ? 1 : 1 - own.leak;
      std::vector<double> table;
      for (const double failure : failures) {
        table.insert(table.end(), {base, 1 - base, base * failure, 1 - base * failure});
        if (last.valid()) table.insert(table.end(), {0, 1, 0, 1});
      }
      std::vector<VariableId> scope;
      if (failures.size() > 1) scope.push_back(kDecision);
      if (last.valid()) scope.push_back(last);
      scope.push_back(variables_[parent]);
      last = Add(2, scope, std::move(table));
    }
    variables_.push_back(last);
    if (own.likelihood_ratio == 1) return;
    const double if_off = 1 / (1 + own.likelihood_ratio);
    const double if_on = own.likelihood_ratio * if_off;
    Add(2, {last}, {if_off, if_on, if_on, if_off});
    evidence_.back() = 0;
  }

  const NoisyOrModel& model_;
  Network network_;
  Evidence evidence_;
  std::vector<VariableId> variables_;
};

}  // namespace

absl::StatusOr<std::optional<Appraisal>> AppraiseExactly(const NoisyOrModel& model,
                                                         Context& context) {
  if (model.links.size() > kMostLinks) return std::nullopt;
  Tables tables(model);
  const CompiledNetwork compiled(tables.network());
  Query query = {.evidence = tables.evidence()};
  for (const uint32_t node : model.watched) query.targets.push_back(tables.VariableOf(node));
  const Diagram diagram = std::move(tables).WithUtilities();
  DecisionQuery decision = {query.evidence};
  decision.evidence.resize(diagram.network.size(), kUnobserved);

  LYCEUM_ASSIGN_OR_RETURN(const Schedule schedule, ScheduleOf(diagram, {}, context));
  LYCEUM_ASSIGN_OR_RETURN(const DecisionProblem problem,
                          DecisionProblem::From(diagram, schedule, decision.evidence));
  const EliminationPlan plan(problem, context);
  // Too little memory stops the work, or else the answer would depend on the limit.
  if (plan.cells > kMostCells || !context.FitsInMemory(static_cast<uint64_t>(plan.MemoryBytes())))
    return std::nullopt;
  LYCEUM_ASSIGN_OR_RETURN(const Advice advice, Advise(diagram, decision, context));
  if (advice.policies.empty() || context.stopped()) return std::nullopt;

  Appraisal appraisal;
  for (uint32_t action = 0; action < model.actions.size(); ++action) {
    query.evidence[kDecision] = action;
    const Answer answer = AnswerByJunctionTree(compiled, query, context);
    if (answer.outcome != Outcome::kSolved || context.stopped()) return std::nullopt;
    Appraisal::Prospect& prospect = appraisal.prospects.emplace_back();
    prospect.utility = advice.policies[0].values.values[action];
    for (const Factor& posterior : answer.posteriors)
      prospect.chances.push_back(posterior.values[1]);
  }
  return appraisal;
}

}  // namespace lyceum::inference
