#include "services/planning/search/greedy.h"

#include "services/planning/search/lazy_search.h"

namespace lyceum::planning {
namespace {

SearchResult Search(const SearchRequest& request) {
  AnalysedTask task(request.task, std::nullopt, request.context);
  return LazySearch(task, {.heuristics = {request.heuristic}}, request.statistics).RunToEnd();
}

}  // namespace

PlannerEntry GreedyPlanner() {
  return {
      .description =
          {"gbfs", "Lazy greedy best-first search on one heuristic, with its preferred actions."},
      .takes_heuristic = true,
      .search = Search};
}

}  // namespace lyceum::planning
