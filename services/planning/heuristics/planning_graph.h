// The planning graph of Blum and Furst (1997). Facts, actions and pairs of facts only ever join it,
// so it keeps just the first level of each. A pair that has not joined is a mutex.
#pragma once

#include <cstdint>
#include <vector>

#include "services/planning/heuristics/heuristic.h"
#include "services/planning/model/strips_task.h"

namespace lyceum::planning {

using Level = uint16_t;

class PlanningGraph {
 public:
  static constexpr Level kNever = UINT16_MAX;

  // Pairs that the task's own mutexes rule out never join.
  explicit PlanningGraph(const AnalysedTask& task);

  // Goes back to one level, which is the state.
  void Reset(BitsView state);
  // Adds a level, unless the graph has levelled off or the context has stopped; then false.
  bool Extend();

  const StripsTask& strips() const { return strips_; }
  // The highest that differs from the one below.
  Level top() const { return top_; }
  Level LevelOf(FactId fact) const { return LevelOf(fact, fact); }
  Level LevelOf(FactId one, FactId other) const { return pairs_[one * strips_.fact_count + other]; }
  // The first that has them all without a mutex.
  Level LevelOf(Facts facts) const;
  // The first whose facts allow it.
  Level LevelOf(ActionId action) const { return action_levels_[action]; }

  // Whether both can be taken from this level. A fact is kept by its no-op.
  bool GoTogether(ActionId one, ActionId other, Level level) const;
  bool GoTogether(ActionId action, FactId kept, Level level) const;

 private:
  void Join(FactId one, FactId other, Level level);
  bool CanJoin(FactId one, FactId other);

  const AnalysedTask& task_;
  StripsTask strips_;
  std::vector<Level> pairs_;
  std::vector<Level> action_levels_;
  Level top_ = 0;
  size_t effort_ = 0;
};

}  // namespace lyceum::planning
