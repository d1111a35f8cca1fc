#include "services/inference/decisions/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "services/core/input_limits.h"
#include "services/inference/decisions/elimination.h"
#include "services/inference/exact/propagation.h"

namespace lyceum::inference {
namespace {

// Relative to the largest total utility.
constexpr double kTie = 1e-13;
constexpr double kCheckTolerance = 1e-8;

double UtilityScale(const Diagram& diagram) {
  double scale = 0;
  for (const VariableId variable : diagram.network.ids()) {
    if (diagram.kinds[variable] != NodeKind::kUtility) continue;
    const auto [least, most] = std::ranges::minmax(diagram.network.tables[variable].values);
    scale += std::max(-least, most);
  }
  return scale;
}

// False, with the reason in `advice`, if the plan is too large.
bool Fits(const EliminationPlan& plan, Advice& advice, const Context& context) {
  advice.cells = std::max(advice.cells, plan.cells);
  if (plan.cells >= kHopelessCells) {
    advice.outcome = Outcome::kGaveUp;
    advice.remark = fmt::format("the best policy needs tables of over {:g} cells", kHopelessCells);
  } else if (plan.MemoryBytes() > static_cast<double>(context.memory_bytes())) {
    advice.outcome = Outcome::kOutOfMemory;
    advice.remark = fmt::format(
        "the best policy needs {:.0f} MB for tables of {:.3g} cells, and the limit is {} MB; raise "
        "it, or give more evidence or decisions",
        std::ceil(plan.MemoryBytes() / kMebibyte), plan.cells, context.memory_bytes() / kMebibyte);
  }
  return advice.outcome == Outcome::kSolved && !context.stopped();
}

Policy PolicyFrom(Factor values, double tie) {
  Policy policy{std::move(values)};
  const size_t actions = policy.values.sizes.back();
  for (size_t start = 0; start < policy.values.values.size(); start += actions) {
    const std::span<const double> row(&policy.values.values[start], actions);
    const double enough = std::ranges::max(row) - tie;
    uint32_t action = 0;
    while (row[action] < enough) ++action;
    policy.rules.push_back({action});
  }
  return policy;
}

// Makes each decision a chance node, first with random actions and then with its policy, to fill in
// the chances of the rules. Returns the expected utility of following the policies.
double Follow(const DecisionProblem& problem, std::vector<Policy>& policies, Context& context) {
  Network network = problem.network;
  for (const VariableId variable : network.ids()) {
    if (problem.kinds[variable] == NodeKind::kUtility)
      std::ranges::fill(network.tables[variable].values, 1);
  }
  for (const Policy& policy : policies) {
    const std::span<const VariableId> family = policy.values.variables;
    network.SetTable(policy.decision(), family.first(family.size() - 1));
  }
  Domains domains(network);
  domains.Observe(problem.evidence);
  const std::vector<VariableId> relevant = problem.Relevant();
  const JunctionTree tree(network, {domains.sizes(), {relevant.begin(), relevant.end()}}, context);
  const double bytes =
      tree.is_feasible() ? Propagation::MemoryBytes(tree, {.families = true}) : kHopelessCells;
  if (context.stopped() || !context.FitsInMemory(static_cast<uint64_t>(bytes))) return 0;
  Propagation propagation(tree, {.families = true});
  std::vector<Factor> chances = network.tables;
  const auto propagate = [&] {
    for (Factor& table : chances) std::ranges::fill(table.values, 0);
    propagation.Run(network, domains, context);
    if (!context.stopped()) propagation.AddFamilies(network, domains, 1, chances);
  };
  const auto cell_of = [](const Policy& policy, size_t row) {
    return row * policy.values.sizes.back() + policy.rules[row].action;
  };
  propagate();
  for (Policy& policy : policies) {
    std::vector<double>& table = network.tables[policy.decision()].values;
    std::ranges::fill(table, 0);
    for (size_t row = 0; row < policy.rules.size(); ++row) {
      policy.rules[row].is_possible = chances[policy.decision()].values[cell_of(policy, row)] > 0;
      table[cell_of(policy, row)] = 1;
    }
  }
  propagate();
  for (Policy& policy : policies) {
    for (size_t row = 0; row < policy.rules.size(); ++row)
      policy.rules[row].probability = chances[policy.decision()].values[cell_of(policy, row)];
  }
  double total = 0;
  for (const VariableId variable : network.ids()) {
    if (problem.kinds[variable] != NodeKind::kUtility) continue;
    const std::vector<double>& utilities = problem.network.tables[variable].values;
    total = std::inner_product(utilities.begin(), utilities.end(), chances[variable].values.begin(),
                               total);
  }
  return total;
}

void AddInformation(DecisionProblem problem, VariableId variable, double tie, Advice& advice,
                    Context& context) {
  InformationValue information{.before = problem.ObserveEarly(variable)};
  context.RecordStep([&] {
    return TraceStep{"observe", 0, problem.network.variables[variable].name, "and solve again"};
  });
  const EliminationPlan plan(problem, context);
  if (!Fits(plan, advice, context)) return;
  const double gain = Eliminate(problem, plan, context).expected_utility - advice.expected_utility;
  if (gain > tie) information.value = gain;
  advice.information.push_back(information);
}

}  // namespace

absl::StatusOr<Advice> Advise(const Diagram& diagram, const DecisionQuery& query,
                              Context& context) {
  for (const VariableId variable : query.information) {
    if (diagram.kinds[variable] == NodeKind::kChance) continue;
    return BadInput("INVALID_QUERY",
                    fmt::format("only a chance variable has a value of information, and not '{}'",
                                diagram.network.variables[variable].name));
  }
  const double scale = UtilityScale(diagram);
  if (scale > 1e300) return BadInput("INVALID_NETWORK", "the utilities add up to more than 1e300");
  if (!context.FitsInMemory(5 * diagram.network.MemoryBytes())) return absl::CancelledError();
  LYCEUM_ASSIGN_OR_RETURN(const Schedule schedule, ScheduleOf(diagram, query.order, context));
  LYCEUM_ASSIGN_OR_RETURN(const DecisionProblem problem,
                          DecisionProblem::From(diagram, schedule, query.evidence));
  Advice advice{.is_order_assumed = schedule.is_assumed};
  const EliminationPlan plan(problem, context);
  if (!Fits(plan, advice, context)) return advice;
  Eliminated solved = Eliminate(problem, plan, context);
  if (context.stopped()) return advice;
  if (!solved.is_possible)
    return Advice{.outcome = Outcome::kUnsolvable, .remark = "the evidence has probability 0"};
  advice.expected_utility = solved.expected_utility;
  for (Factor& values : solved.action_values)
    advice.policies.push_back(PolicyFrom(std::move(values), kTie * scale));

  // The check's steps do not belong in the trace.
  Context untraced({.memory_bytes = context.memory_bytes()});
  const bool is_brief = plan.cells < 1e6 && context.wants_trace();
  const double followed = Follow(problem, advice.policies, is_brief ? untraced : context);
  if (untraced.stopped()) return Advice{.outcome = untraced.stop_reason()};
  const bool agrees = std::abs(followed - advice.expected_utility) <= kCheckTolerance * scale;
  if (!agrees && !context.stopped()) {
    return absl::InternalError(
        fmt::format("the policies are worth {}, not {}", followed, advice.expected_utility));
  }
  for (const VariableId variable : query.information)
    AddInformation(problem, variable, kTie * scale, advice, context);
  return advice;
}

}  // namespace lyceum::inference
