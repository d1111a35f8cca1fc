#include "services/planning/heuristics/ff.h"

#include <algorithm>

#include "services/planning/heuristics/relaxed_exploration.h"

namespace lyceum::planning {
namespace {

class RelaxedPlanLength final : public Heuristic {
 public:
  explicit RelaxedPlanLength(AnalysedTask& task)
      : task_(task.task()),
        relaxed_(task.relaxed()),
        exploration_(task),
        is_needed_(WordsFor(relaxed_.node_count)),
        is_in_plan_(WordsFor(task_.actions.size())) {}

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    preferred_.clear();
    Forget(needed_, is_needed_);
    Forget(plan_, is_in_plan_);
    if (!exploration_.Run(state)) return kDeadEnd;
    uint32_t assumed_steps = 0;
    Need(task_.goal);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t i = 0; i < needed_.size(); ++i) {
      const FactId node = needed_[i];
      const OperatorId op = exploration_.supporter(node);
      Need(relaxed_.conditions[op]);
      const ActionId action = relaxed_.ActionAdding(op, node);
      if (!action.valid()) {
        assumed_steps += node < task_.facts.size() ? relaxed_.steps[op] : 0;
        continue;
      }
      if (exploration_.cost(node) == 1) preferred_.push_back(action);
      if (!Test(is_in_plan_, action)) plan_.push_back(action);
      Set(is_in_plan_, action);
    }
    SortUnique(preferred_);
    return static_cast<uint32_t>(plan_.size()) + assumed_steps;
  }

  std::span<const ActionId> preferred() const override { return preferred_; }

  std::vector<Subgoal> RelaxedPlan() const override {
    std::vector<Subgoal> subgoals;
    for (const FactId node : needed_) {
      const ActionId action = relaxed_.ActionAdding(exploration_.supporter(node), node);
      if (action.valid()) subgoals.push_back({node, action});
    }
    std::ranges::stable_sort(subgoals, {},
                             [&](Subgoal each) { return exploration_.cost(each.fact); });
    return subgoals;
  }

 private:
  void Need(Facts nodes) {
    for (const FactId node : nodes) {
      if (exploration_.cost(node) == 0 || Test(is_needed_, node)) continue;
      Set(is_needed_, node);
      needed_.push_back(node);
    }
  }

  template <typename Id>
  static void Forget(std::vector<Id>& ids, BitsRef marks) {
    for (const Id id : ids) Clear(marks, id);
    ids.clear();
  }

  const GroundTask& task_;
  const RelaxedTask& relaxed_;
  RelaxedExploration exploration_;
  std::vector<FactId> needed_;
  Bits is_needed_;
  std::vector<ActionId> plan_;
  Bits is_in_plan_;
  std::vector<ActionId> preferred_;
};

}  // namespace

HeuristicEntry FfHeuristic() {
  return {{.name = "ff",
           .help = "The length of a plan that ignores deletes (Hoffmann and Nebel 2001). Prefers "
                   "the actions of that plan. Not admissible."},
          Create<RelaxedPlanLength>};
}

}  // namespace lyceum::planning
