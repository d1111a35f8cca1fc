#include "services/planning/search/nolan.h"

#include <algorithm>
#include <bit>

#include "services/planning/heuristics/ff.h"
#include "services/planning/heuristics/landmark_count.h"
#include "services/planning/search/action_elimination.h"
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
constexpr OptionSpec kScouts{"scouts", "percent of the main search's effort that scouts get", 50,
                             10'000};
constexpr OptionSpec kHeadStart{
    "head-start", "millions of operations before the first scout, unless the search stalls", 500,
    1'000'000};

constexpr uint64_t kMillion = 1'000'000;

// 1, 1, 2, 1, 1, 2, 4, ...: run lengths that suit any distribution (Luby, Sinclair and Zuckerman
// 1993).
uint64_t Luby(uint64_t round) {
  while (!std::has_single_bit(round + 1)) round -= std::bit_floor(round) - 1;
  return (round + 1) / 2;
}

// Greedy search is heavy-tailed: one early choice can cost it hours. So it takes turns with scouts,
// short searches that start afresh with other tie-breaking and with lookahead. Their plans tend to
// be longer, which is why the main search gets a head start.
class Nolan {
 public:
  explicit Nolan(const SearchRequest& request)
      : request_(request),
        options_{.heuristics = {FfHeuristic(), LandmarkCountHeuristic()},
                 .novelty = Get(kNovelty) == 1,
                 .boost = Get(kBoost)} {}

  SearchResult Run() {
    StartMainSearch(std::nullopt);
    const uint64_t slice = std::max<uint64_t>(20 * kMillion, 100 * task_->relaxed().size());
    std::optional<SearchResult> result = RunMainSearch(Get(kHeadStart) * kMillion, slice);
    for (uint64_t round = 1; !result; ++round) {
      result = RunScout(round, Luby(round) * slice / 100 * Get(kScouts));
      if (result && result->outcome == Outcome::kSolved) return CheaperOfBoth(*result);
      if (!result) result = RunMainSearch(Luby(round) * slice, slice);
    }
    return *result;
  }

 private:
  uint64_t Get(const OptionSpec& option) const { return request_.options.Get(option); }

  void StartMainSearch(std::optional<Mutexes> mutexes) {
    main_.reset();
    task_ = std::make_unique<AnalysedTask>(request_.task, std::move(mutexes), request_.context);
    main_ = std::make_unique<LazySearch>(*task_, options_, request_.statistics);
  }

  // Most tasks are solved in less time than finding their mutexes would take, so that waits until
  // the search stalls.
  std::optional<SearchResult> RunMainSearch(uint64_t effort, uint64_t effort_after_stall) {
    std::optional<SearchResult> result = main_->Run({.patience = patience_, .effort = effort});
    if (result || main_->states_since_improvement() <= patience_) return result;
    patience_ = UINT64_MAX;
    std::optional<Mutexes> mutexes = FindMutexes(request_.task, task_->initial_state(),
                                                 Get(kMutexWork) * kMillion, request_.context);
    if (mutexes && mutexes->proves_unsolvable) return SearchResult::RuledOutByMutexes();
    if (mutexes) {
      NoteSwitch("main search, with mutexes");
      StartMainSearch(std::move(mutexes));
    }
    return main_->Run({.effort = effort_after_stall});
  }

  std::optional<SearchResult> RunScout(uint64_t round, uint64_t effort) {
    if (effort == 0) return std::nullopt;
    LazySearch::Options options = options_;
    options.lookahead = true;
    options.seed = MixHash(round, request_.context.seed().value_or(0));
    NoteSwitch("scout");
    std::optional<SearchResult> result =
        LazySearch(*task_, options, request_.statistics).Run({.effort = effort});
    if (!result) NoteSwitch("main search, where it left off");
    return result;
  }

  // The main search is often close behind, with a better plan.
  SearchResult CheaperOfBoth(const SearchResult& scouted) {
    NoteSwitch("main search, for a cheaper plan");
    const uint64_t effort = 2 * std::min(request_.context.effort(), Get(kHeadStart) * kMillion);
    const std::optional<SearchResult> found = main_->Run({.patience = patience_, .effort = effort});
    if (!found || found->outcome != Outcome::kSolved) return scouted;
    const auto cost = [&](const SearchResult& result) {
      return RemoveRedundantActions(request_.task, result.plan, request_.context).cost;
    };
    return cost(*found) < cost(scouted) ? *found : scouted;
  }

  void NoteSwitch(const char* search) {
    request_.context.RecordStep([&] { return TraceStep{.kind = "switch", .subject = search}; });
  }

  const SearchRequest& request_;
  LazySearch::Options options_;
  uint64_t patience_ = Get(kPatience);
  std::unique_ptr<AnalysedTask> task_;
  std::unique_ptr<LazySearch> main_;
};

}  // namespace

PlannerEntry NolanPlanner() {
  return {.description =
              {"nolan",
               "Lazy greedy search over the FF and landmark heuristics, with preferred "
               "actions and a novelty queue (Corrêa and Seipp 2025). If it stalls, it "
               "prunes with h² mutexes and takes turns with short scouting searches. The default.",
               {kNovelty, kBoost, kPatience, kMutexWork, kScouts, kHeadStart}},
          .search = [](const SearchRequest& request) { return Nolan(request).Run(); }};
}

}  // namespace lyceum::planning
