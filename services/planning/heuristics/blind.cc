#include "services/planning/heuristics/blind.h"

namespace lyceum::planning {
namespace {

class Blind final : public Heuristic {
 public:
  explicit Blind(AnalysedTask& task)
      : goal_(task.task().goal), cheapest_(task.costs().CheapestOf(task.actions())) {}

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    return TestAll(state, goal_) ? 0 : cheapest_;
  }

 private:
  Facts goal_;
  Units cheapest_;
};

}  // namespace

HeuristicEntry BlindHeuristic() {
  return {{.name = "blind",
           .help = "Zero at the goal, and elsewhere the cost of the cheapest action. Admissible."},
          Create<Blind>,
          true};
}

}  // namespace lyceum::planning
