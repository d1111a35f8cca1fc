#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "services/planning/search/novelty.h"
#include "services/planning/search/search_space.h"

namespace lyceum::planning {

// Greedy best-first search with deferred evaluation: a successor waits under its parent's value,
// and is built and evaluated only when its turn comes. Several queues take turns, and those that
// hold only preferred actions get extra turns after each improvement (Richter and Helmert 2009).
//
// A queue entry is a parent with a cursor into its actions, so a state costs a few words however
// many successors it has.
class LazySearch {
 public:
  struct Options {
    // The first one supplies the preferred actions and orders a queue of all actions. Each orders
    // a queue of preferred ones.
    std::vector<HeuristicEntry> heuristics;
    // One more queue of all actions: by novelty among states that the last heuristic rates the
    // same, then by that rating, then by depth.
    bool novelty = false;
    uint64_t boost = 1000;
  };

  LazySearch(AnalysedTask& task, const Options& options, SearchStatistics& statistics);

  // Nothing once `patience` states in a row have brought no improvement. It can then be resumed.
  std::optional<SearchResult> Run(uint64_t patience);
  SearchResult RunToEnd() { return Run(UINT64_MAX).value_or(SearchResult{Outcome::kGaveUp}); }

 private:
  struct Node {
    uint32_t depth = 0;
    uint32_t partition = 0;
    uint32_t next_action = 0;
    uint32_t next_preferred = 0;  // Into `preferred_`, like the next.
    uint32_t preferred_end = 0;
  };

  struct Queue {
    using Entry = std::pair<uint64_t, StateId>;  // Ids rise, so ties go to the oldest.

    bool is_preferred;
    size_t key_index;
    int64_t turns_taken = 0;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> parents;
    // The parent last used, unpacked.
    StateId loaded;
    Bits state;
    std::vector<ActionId> applicable;
  };

  Queue* NextQueue();
  ActionId TakeAction(Queue& queue);
  void Visit(StateId id, StateId parent, BitsView parent_state);
  bool HasMutex(BitsView parent_state) const;
  bool Evaluate(StateId id, StateId parent);
  void NoteImprovement();

  AnalysedTask& task_;
  Context& context_;
  SearchStatistics& statistics_;
  int64_t boost_;
  SearchSpace space_;
  std::vector<std::unique_ptr<Heuristic>> heuristics_;
  std::optional<NoveltyTable> novelty_;
  std::vector<Queue> queues_;
  RowArena<Node> nodes_{1};
  std::vector<ActionId> preferred_;

  Bits state_;
  std::vector<uint64_t> keys_;  // Of `state_`: each heuristic's value, then the novelty key.
  std::vector<uint64_t> best_;  // By heuristic.
  size_t improved_at_ = 0;
};

}  // namespace lyceum::planning
