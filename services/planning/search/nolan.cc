#include "services/planning/search/nolan.h"

#include "services/planning/heuristics/ff.h"
#include "services/planning/heuristics/landmark_count.h"
#include "services/planning/search/lazy_search.h"

namespace lyceum::planning {
namespace {

constexpr OptionSpec kNovelty{"novelty", "1 to give turns to the most novel states", 1, 1};
constexpr OptionSpec kBoost{"boost", "extra turns for preferred actions after an improvement", 1000,
                            1'000'000};
constexpr OptionSpec kPatience{
    "patience", "states without an improvement before mutexes are looked for", 1000, 1'000'000'000};
constexpr OptionSpec kMutexWork{
    "mutex-work", "millions of operations that finding mutexes may take", 1000, 1'000'000};

SearchResult Search(const SearchRequest& request) {
  const LazySearch::Options options{.heuristics = {FfHeuristic(), LandmarkCountHeuristic()},
                                    .novelty = request.options.Get(kNovelty) == 1,
                                    .boost = request.options.Get(kBoost)};
  std::optional<Mutexes> mutexes;
  {
    // Most tasks are solved in less time than finding their mutexes would take.
    AnalysedTask task(request.task, std::nullopt, request.context);
    LazySearch search(task, options, request.statistics);
    if (auto result = search.Run(request.options.Get(kPatience))) return *result;
    mutexes = FindMutexes(request.task, task.initial_state(),
                          request.options.Get(kMutexWork) * 1'000'000, request.context);
    if (!mutexes) return search.RunToEnd();
  }
  if (mutexes->proves_unsolvable) {
    return {
        Outcome::kUnsolvable, {}, "every way to the goal needs two facts that never hold together"};
  }
  AnalysedTask task(request.task, std::move(mutexes), request.context);
  return LazySearch(task, options, request.statistics).RunToEnd();
}

}  // namespace

PlannerEntry NolanPlanner() {
  return {.description = {"nolan",
                          "Lazy greedy search over the FF and landmark heuristics, with preferred "
                          "actions and a novelty queue (Corrêa and Seipp 2025). If it stalls, it "
                          "starts again with what h² mutexes rule out. The default.",
                          {kNovelty, kBoost, kPatience, kMutexWork}},
          .search = Search};
}

}  // namespace lyceum::planning
