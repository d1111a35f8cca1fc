#include "services/planning/heuristics/max.h"

#include "services/planning/heuristics/max_exploration.h"

namespace lyceum::planning {
namespace {

class Max final : public Heuristic {
 public:
  explicit Max(AnalysedTask& task) : goal_(task.task().goal), exploration_(task) {}

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    exploration_.Run(state);
    const Units value = exploration_.value(exploration_.DearestOf(goal_));
    return value == kInfiniteUnits ? kDeadEnd : value;
  }

 private:
  Facts goal_;
  MaxExploration exploration_;
};

}  // namespace

HeuristicEntry MaxHeuristic() {
  return {{.name = "max",
           .help = "The cost of the dearest goal when deletes are ignored (Bonet and Geffner "
                   "2001). Admissible."},
          Create<Max>,
          true};
}

}  // namespace lyceum::planning
