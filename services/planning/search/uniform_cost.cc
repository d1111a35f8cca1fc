#include "services/planning/search/uniform_cost.h"

#include <fmt/core.h>

#include <queue>

#include "services/planning/search/search_space.h"

namespace lyceum::planning {
namespace {

SearchResult Search(const SearchRequest& request) {
  using Entry = std::pair<double, StateId>;
  Context& context = request.context;
  AnalysedTask task(request.task, std::nullopt, context);
  SearchSpace space(task, request.statistics);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, SearchSpace::kInitial);
  std::vector<double> costs = {0};
  Bits state;
  Bits successor;
  std::vector<ActionId> actions;
  while (!open.empty() && !context.stopped()) {
    const double cost = open.top().first;
    const StateId id = open.top().second;
    open.pop();
    if (cost > costs[id]) continue;
    space.Load(id, state);
    if (space.IsGoal(state)) return {Outcome::kSolvedOptimally, space.PlanTo(id).plan};
    space.Trace("expand", id, [&] { return fmt::format("g = {}", cost); });
    space.FindApplicable(state, actions);
    for (const ActionId action : actions) {
      const SearchSpace::Successor next = space.Generate(id, state, action, successor);
      if (context.stopped()) break;
      if (!next.is_new && costs[next.id] <= cost + next.cost) continue;
      costs.resize(space.size());
      costs[next.id] = cost + next.cost;
      space.Reparent(next.id, id, action);
      open.emplace(costs[next.id], next.id);
    }
    space.ReportProgress("lower bound", cost);
  }
  return SearchResult::WithoutPlan(context);
}

}  // namespace

PlannerEntry UniformCostPlanner() {
  return {
      .description = {"ucs", "Uniform-cost search. Finds a cheapest plan, and suits small tasks."},
      .is_optimal = true,
      .search = Search};
}

}  // namespace lyceum::planning
