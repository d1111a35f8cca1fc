#include "services/planning/search/planner.h"

#include "services/planning/model/transitions.h"

namespace lyceum::planning {

SearchResult SearchWithMutexes(const SearchRequest& request,
                               const std::function<SearchResult(AnalysedTask&)>& search) {
  constexpr uint64_t kMutexWork = 300'000'000;
  std::optional<Mutexes> mutexes = FindMutexes(
      request.task, Transitions(request.task).InitialState(), kMutexWork, request.context);
  if (mutexes && mutexes->proves_unsolvable) return SearchResult::RuledOutByMutexes();
  AnalysedTask task(request.task, std::move(mutexes), request.context);
  return search(task);
}

}  // namespace lyceum::planning
