#include "services/planning/heuristics/blind.h"

#include <algorithm>

namespace lyceum::planning {
namespace {

class Blind final : public Heuristic {
 public:
  explicit Blind(AnalysedTask& task) : goal_(task.task().goal) {
    for (const ActionId action : task.actions())
      cheapest_ = std::min<uint32_t>(cheapest_, task.costs().of_action[action]);
  }

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    return TestAll(state, goal_) ? 0 : cheapest_;
  }

 private:
  Facts goal_;
  uint32_t cheapest_ = kDeadEnd;
};

}  // namespace

HeuristicEntry BlindHeuristic() {
  return {{.name = "blind",
           .help = "Zero at the goal, and elsewhere the cost of the cheapest action. Admissible."},
          Create<Blind>,
          true};
}

}  // namespace lyceum::planning
