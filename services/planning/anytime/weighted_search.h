#pragma once

#include <array>
#include <optional>
#include <queue>
#include <vector>

#include "services/planning/search/search_space.h"

namespace lyceum::planning {

// Restarting weighted A* (Richter, Thayer and Ruml 2010) on the cost of FF's relaxed plan, with
// deferred evaluation and a queue for preferred actions. After each plan it starts afresh with a
// lower weight.
class WeightedSearch {
 public:
  WeightedSearch(AnalysedTask& task, SearchStatistics& statistics);

  // Looks for a plan that costs less than `bound`, which must never rise. "Unsolvable" means that
  // there is none. Nothing if the effort runs out first.
  std::optional<SearchResult> Run(double bound, uint64_t effort);

 private:
  struct Node {
    double g;
    uint32_t round = 0;  // In which it was last expanded.
    bool is_dead_end = false;
  };
  struct Entry {
    float f;
    uint32_t age;
    StateId parent;
    ActionId action;

    bool operator<(const Entry& other) const {
      return std::tie(other.f, other.age) < std::tie(f, age);
    }
  };

  void Restart();
  // It is in `state_`.
  void Expand(StateId id, double bound);

  AnalysedTask& task_;
  SearchSpace space_;
  std::unique_ptr<Heuristic> heuristic_;
  double step_penalty_;  // So that free actions do not all look alike.
  RowArena<Node> nodes_{1};
  uint32_t round_ = 0;
  std::array<std::priority_queue<Entry>, 2> queues_;  // Of all actions, and of preferred ones.
  int64_t preferred_credit_ = 0;
  double best_estimate_ = 0;
  uint32_t age_ = 0;
  bool must_restart_ = true;
  Bits parent_state_;
  Bits state_;
  std::vector<ActionId> actions_;
};

}  // namespace lyceum::planning
