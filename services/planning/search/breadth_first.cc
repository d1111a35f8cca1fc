#include "services/planning/search/breadth_first.h"

#include <fmt/core.h>

#include "services/planning/search/search_space.h"

namespace lyceum::planning {
namespace {

SearchResult Search(const SearchRequest& request) {
  Context& context = request.context;
  AnalysedTask task(request.task, std::nullopt, context);
  SearchSpace space(task, request.statistics);
  if (space.IsGoal(task.initial_state())) return {Outcome::kSolved};
  Bits state;
  Bits successor;
  std::vector<ActionId> actions;
  // States are numbered as they are met, so the ids themselves are the queue.
  for (StateId id(0); id < space.size() && !context.stopped(); id = StateId(id + 1)) {
    space.Trace("expand", id, [&] { return fmt::format("frontier {}", space.size() - id - 1); });
    space.Load(id, state);
    space.FindApplicable(state, actions);
    for (const ActionId action : actions) {
      const SearchSpace::Successor next = space.Generate(id, state, action, successor);
      if (context.stopped()) break;
      if (next.is_new && space.IsGoal(successor)) return space.PlanTo(next.id);
    }
    space.ReportProgress();
  }
  return SearchResult::WithoutPlan(context);
}

}  // namespace

PlannerEntry BreadthFirstPlanner() {
  return {.description = {"bfs", "Breadth-first search. Finds a plan with the fewest steps."},
          .search = Search};
}

}  // namespace lyceum::planning
