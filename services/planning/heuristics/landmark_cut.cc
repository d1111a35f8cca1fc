// Each round finds a set of actions of which every plan has one, counts the cheapest, and takes
// that cost off them all. The set is all that enters the goal zone from outside: unlike the
// original, this does not ask what can be reached without the zone, which would be most of the
// work.
#include "services/planning/heuristics/landmark_cut.h"

#include <algorithm>

#include "services/planning/heuristics/max_exploration.h"

namespace lyceum::planning {
namespace {

class LandmarkCut final : public Heuristic {
 public:
  explicit LandmarkCut(AnalysedTask& task)
      : goal_(task.task().goal),
        costs_(task.costs()),
        context_(task.context()),
        exploration_(task),
        achievers_(Inverted<OperatorId>(relaxed().adds, relaxed().node_count)),
        operator_of_(task.task().actions.size()),
        in_zone_(relaxed().node_count + 1),
        in_cut_(relaxed().operator_count()) {
    for (const OperatorId op : IdsBelow<OperatorId>(relaxed().operator_count())) {
      if (relaxed().sole_actions[op].valid()) operator_of_[relaxed().sole_actions[op]] = op;
    }
  }

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    exploration_.Run(state);
    total_ = 0;
    while (!context_.stopped()) {
      const FactId goal = exploration_.DearestOf(goal_);
      if (exploration_.value(goal) == kInfiniteUnits) return kDeadEnd;
      if (exploration_.value(goal) == 0) break;
      FindCut(goal);
      Units cheapest = kMostUnits;
      for (const OperatorId op : cut_) cheapest = std::min(cheapest, exploration_.cost(op));
      total_ = std::min(total_ + cheapest, kMostUnits);
      exploration_.Lower(cut_, cheapest);
    }
    return total_;
  }

  // The sets that the action is not in are still landmarks after it.
  uint32_t BoundAfter(ActionId action) const override {
    const OperatorId op = operator_of_[action];
    if (!op.valid()) return total_;
    return total_ - (costs_.of_action[action] - exploration_.cost(op));
  }

 private:
  const RelaxedTask& relaxed() const { return exploration_.relaxed(); }

  // The zone is the nodes from which the goal follows for free.
  void FindCut(FactId goal) {
    zone_.assign(1, goal);
    in_zone_[goal] = 1;
    cut_.clear();
    size_t effort = 0;
    for (size_t i = 0; i < zone_.size(); ++i) {
      effort += achievers_[zone_[i]].size();
      for (const OperatorId op : achievers_[zone_[i]]) {
        const FactId condition = exploration_.dearest_condition(op);
        if (!condition.valid() || in_zone_[condition] != 0) continue;
        if (exploration_.cost(op) == 0) {
          in_zone_[condition] = 1;
          zone_.push_back(condition);
        } else if (std::exchange(in_cut_[op], 1) == 0) {
          cut_.push_back(op);
        }
      }
    }
    for (const OperatorId op : cut_) in_cut_[op] = 0;
    std::erase_if(cut_,
                  [&](OperatorId op) { return in_zone_[exploration_.dearest_condition(op)] != 0; });
    for (const FactId node : zone_) in_zone_[node] = 0;
    context_.ShouldStop(2 * effort + goal_.size());
  }

  Facts goal_;
  const CostUnits& costs_;
  Context& context_;
  MaxExploration exploration_;
  JaggedArray<OperatorId> achievers_;
  std::vector<OperatorId> operator_of_;  // By action.
  std::vector<uint8_t> in_zone_;
  std::vector<uint8_t> in_cut_;
  std::vector<FactId> zone_;
  std::vector<OperatorId> cut_;
  Units total_ = 0;
};

}  // namespace

HeuristicEntry LandmarkCutHeuristic() {
  return {{.name = "lm-cut",
           .help = "Adds up sets of actions of which every plan needs one (Helmert and Domshlak "
                   "2009). Admissible."},
          Create<LandmarkCut>,
          true};
}

}  // namespace lyceum::planning
