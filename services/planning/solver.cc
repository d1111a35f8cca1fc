#include "services/planning/solver.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "services/planning/grounding/grounder.h"
#include "services/planning/registry.h"
#include "services/planning/search/action_elimination.h"

namespace lyceum::planning {
namespace {

pddl::Plan Named(const GroundTask& task, std::span<const ActionId> actions) {
  pddl::Plan plan;
  for (const ActionId action : actions) {
    pddl::PlanStep& step = plan.emplace_back();
    step.action = task.lifted->actions[task.schemas[action]].name;
    for (const pddl::ObjectId object : task.action_arguments[action]) {
      step.arguments.push_back(task.lifted->objects[object].name);
    }
  }
  return plan;
}

bool HasPlan(Outcome outcome) {
  return outcome == Outcome::kSolved || outcome == Outcome::kSolvedOptimally;
}

// Until the search ends, `solution.explanation` says how far it has come.
absl::Status GroundAndSearch(const pddl::Task& lifted, const Method& method, Context& context,
                             Solution& solution) {
  solution.explanation = "stopped while grounding the task";
  const std::variant<GroundTask, UnreachableGoal> grounded = Ground(lifted, context);
  if (context.stopped()) {
    solution.outcome = context.stop_reason();
    return absl::OkStatus();
  }
  if (const auto* unreachable = std::get_if<UnreachableGoal>(&grounded)) {
    solution.outcome = Outcome::kUnsolvable;
    solution.explanation = unreachable->explanation;
    return absl::OkStatus();
  }
  const auto& task = std::get<GroundTask>(grounded);
  if (!task.with_negative_cost.empty() && method.planner->is_optimal) {
    return BadInput(
        "UNSUPPORTED_FEATURE",
        task.with_negative_cost + " has a negative cost, so no plan can be proved cheapest");
  }
  solution.facts = task.facts.size();
  solution.actions = task.actions.size();
  solution.explanation = "stopped while searching";
  SearchResult result = method.planner->search(
      {task, *method.heuristic, method.options, context, solution.statistics});
  solution.outcome = result.outcome;
  if (HasPlan(result.outcome) || result.outcome == Outcome::kUnsolvable) {
    solution.explanation = result.explanation;
    if (!HasPlan(result.outcome) && !task.with_undefined_cost.empty()) {
      solution.explanation +=
          "\nactions without a cost were left out, such as " + task.with_undefined_cost;
    }
    solution.plan =
        Named(task, RemoveRedundantActions(task, std::move(result.plan), context).actions);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Method> Method::Choose(const MethodNames& names) {
  const PlannerEntry* planner =
      &*std::ranges::find(Planners(), names.optimal, &PlannerEntry::is_optimal);
  if (!names.planner.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(planner, FindByName(Planners(), "planner", names.planner));
  } else if (!names.heuristic.empty()) {
    planner = &*std::ranges::find_if(Planners(), [&](const PlannerEntry& each) {
      return each.takes_heuristic && each.is_optimal == names.optimal;
    });
  }
  const std::string_view name = planner->description.name;
  if (names.optimal && !planner->is_optimal) {
    return BadInput("INVALID_OPTION",
                    fmt::format("planner '{}' does not promise a cheapest plan", name));
  }
  const HeuristicEntry* heuristic =
      &*std::ranges::find(Heuristics(), planner->is_optimal, &HeuristicEntry::is_admissible);
  if (!names.heuristic.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(heuristic, FindByName(Heuristics(), "heuristic", names.heuristic));
    if (!planner->takes_heuristic) {
      return BadInput("INVALID_OPTION",
                      fmt::format("planner '{}' has no choice of heuristic", name));
    }
    if (planner->is_optimal && !heuristic->is_admissible) {
      return BadInput(
          "INVALID_OPTION",
          fmt::format("heuristic '{}' is not admissible, so it cannot promise a cheapest plan",
                      names.heuristic));
    }
  }
  LYCEUM_ASSIGN_OR_RETURN(OptionValues options,
                          OptionValues::Parse(planner->description, names.options));
  return Method{planner, heuristic, std::move(options)};
}

absl::StatusOr<Solution> Solve(const pddl::Task& task, const Method& method, FinalState final_state,
                               Context& context) {
  Solution solution;
  try {
    LYCEUM_RETURN_IF_ERROR(GroundAndSearch(task, method, context, solution));
  } catch (const std::bad_alloc&) {
    solution.outcome = Outcome::kOutOfMemory;
  }
  if (solution.statistics.lower_bound && solution.outcome != Outcome::kUnsolvable)
    solution.lower_bound = (task.minimizes_cost ? task.initial_cost : 0) + *solution.statistics.lower_bound;
  if (!HasPlan(solution.outcome)) return solution;

  // A plan that was found in time is not lost to the limit; the worker's own backstop still holds.
  Context unlimited;
  solution.verdict = Validate(task, solution.plan, final_state, unlimited);
  if (solution.verdict.is_valid) return solution;
  return Error(absl::StatusCode::kInternal, "CHECK_FAILED",
               "the plan that was found failed its check, which is a fault in Lyceum: " +
                   solution.verdict.explanation);
}

}  // namespace lyceum::planning
