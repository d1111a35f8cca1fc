#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "services/planning/search/lookahead.h"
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
    // After evaluating a state, follows its relaxed plan as far as that works.
    bool lookahead = false;
    // Zero tries actions in their own order; any other shuffles them.
    uint64_t seed = 0;
  };

  LazySearch(AnalysedTask& task, const Options& options, SearchStatistics& statistics);

  // When to interrupt the search.
  struct Pause {
    uint64_t patience = UINT64_MAX;  // After this many states in a row without an improvement.
    uint64_t effort = UINT64_MAX;    // After this much more, as the context counts it.
  };

  // Nothing if it has paused. It can then be resumed.
  std::optional<SearchResult> Run(Pause pause);
  SearchResult RunToEnd() { return Run({}).value_or(SearchResult{Outcome::kGaveUp}); }

  size_t states_since_improvement() const { return space_.size() - improved_at_; }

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
  StateId LookAhead(Lookahead& lookahead, StateId id);
  // Evaluates `state_` and queues it; false for a dead end. A state that lookahead only passes
  // through skips the first heuristic, and keeps the value that was last computed.
  bool Visit(StateId id, StateId parent, BitsView parent_state, bool in_passing = false);
  void Shuffle(std::span<ActionId> actions, StateId id) const;
  bool HasMutex(BitsView parent_state) const;
  bool Evaluate(StateId id, StateId parent, size_t first);
  void NoteImprovement();

  AnalysedTask& task_;
  Context& context_;
  SearchStatistics& statistics_;
  int64_t boost_;
  uint64_t seed_;
  SearchSpace space_;
  std::vector<std::unique_ptr<Heuristic>> heuristics_;
  std::optional<NoveltyTable> novelty_;
  std::optional<Lookahead> lookahead_;
  std::vector<Queue> queues_;
  RowArena<Node> nodes_{1};
  std::vector<ActionId> preferred_;

  Bits state_;
  std::vector<uint64_t> keys_;  // Of `state_`: each heuristic's value, then the novelty key.
  std::vector<uint64_t> best_;  // By heuristic.
  size_t improved_at_ = 0;
};

}  // namespace lyceum::planning
