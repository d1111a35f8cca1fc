// A planner searches a ground task. To add one, describe it in a `PlannerEntry` and list that in
// registry.cc; reading, grounding, shortening and checking the plan are done for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/options.h"
#include "services/planning/heuristics/heuristic.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

struct SearchStatistics {
  uint64_t states = 0;  // Distinct within each search of a run.
  uint64_t generated = 0;
  uint64_t dead_ends = 0;
  std::optional<double>
      lower_bound;  // From an optimal search: what its actions must cost at least.
};

struct SearchRequest {
  const GroundTask& task;
  const HeuristicEntry& heuristic;
  const OptionValues& options;
  Context& context;
  SearchStatistics& statistics;  // Kept up to date, so that it survives running out of memory.
};

struct SearchResult {
  Outcome outcome;
  std::vector<ActionId> plan;
  std::string explanation;  // Of kUnsolvable.

  // For a search that has no states left, or was stopped: the context knows which.
  static SearchResult WithoutPlan(const Context& context) {
    if (context.stopped()) return {context.stop_reason()};
    return {Outcome::kUnsolvable, {}, "the search ruled out every reachable state"};
  }
  static SearchResult RuledOutByMutexes() {
    return {
        Outcome::kUnsolvable, {}, "every way to the goal needs two facts that never hold together"};
  }
};

struct PlannerEntry {
  Description description;
  bool takes_heuristic = false;
  bool is_optimal = false;
  SearchResult (*search)(const SearchRequest& request) = nullptr;
};

}  // namespace lyceum::planning
