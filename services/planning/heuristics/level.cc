#include "services/planning/heuristics/level.h"

#include <algorithm>

#include "services/planning/heuristics/planning_graph.h"

namespace lyceum::planning {
namespace {

class SetLevel final : public Heuristic {
 public:
  explicit SetLevel(AnalysedTask& task)
      : task_(task), graph_(task), cheapest_(task.costs().CheapestOf(task.actions())) {}

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    graph_.Reset(state);
    while (graph_.LevelOf(task_.task().goal) == PlanningGraph::kNever) {
      if (!graph_.Extend()) return task_.context().stopped() ? 0 : kDeadEnd;
    }
    return static_cast<uint32_t>(std::min<int64_t>(graph_.top() * cheapest_, kMostUnits));
  }

 private:
  AnalysedTask& task_;
  PlanningGraph graph_;
  int64_t cheapest_;
};

}  // namespace

HeuristicEntry LevelHeuristic() {
  return {
      .description = {"level",
                      "The first level of the state's planning graph that has all goals without "
                      "a mutex, times the cheapest action's cost. Admissible."},
      .create = Create<SetLevel>,
      .is_admissible = true,
      .needs_strips = true};
}

}  // namespace lyceum::planning
