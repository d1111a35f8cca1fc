#include "services/planning/heuristics/goal_count.h"

#include <algorithm>

namespace lyceum::planning {
namespace {

class GoalCount final : public Heuristic {
 public:
  explicit GoalCount(AnalysedTask& task) : goal_(task.task().goal) {}

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    return static_cast<uint32_t>(
        std::ranges::count_if(goal_, [&](FactId fact) { return !Test(state, fact); }));
  }

 private:
  Facts goal_;
};

}  // namespace

HeuristicEntry GoalCountHeuristic() {
  return {{.name = "goal-count", .help = "The number of goals that are false. Not admissible."},
          Create<GoalCount>};
}

}  // namespace lyceum::planning
