#include "services/planning/anytime/neighbourhood.h"

#include <cmath>
#include <deque>
#include <queue>

namespace lyceum::planning {
namespace {

class Neighbourhood {
 public:
  Neighbourhood(AnalysedTask& task, SearchStatistics& statistics)
      : context_(task.context()), space_(task, statistics) {}

  void Surround(std::span<const ActionId> plan, size_t breadth) {
    StateId centre = SearchSpace::kInitial;
    for (const ActionId action : plan) {
      Explore(centre, breadth);
      space_.Load(centre, state_);
      centre = space_.Generate(centre, state_, action, successor_).id;
      if (context_.stopped()) return;
    }
  }

  std::optional<std::vector<ActionId>> CheapestPlan() {
    using Entry = std::pair<double, StateId>;
    arcs_of_.resize(space_.size());
    std::vector<double> costs(space_.size(), HUGE_VAL);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    open.emplace(costs[SearchSpace::kInitial] = 0, SearchSpace::kInitial);
    while (!open.empty() && !context_.ShouldStop(50)) {
      const auto [cost, id] = open.top();
      open.pop();
      if (cost > costs[id]) continue;
      space_.Load(id, state_);
      if (space_.IsGoal(state_)) return space_.PlanTo(id).plan;
      for (const Arc& arc : ArcsOf(id)) {
        if (cost + arc.cost >= costs[arc.to]) continue;
        space_.Reparent(arc.to, id, arc.action);
        open.emplace(costs[arc.to] = cost + arc.cost, arc.to);
      }
    }
    return std::nullopt;
  }

 private:
  struct Arc {
    StateId to;
    ActionId action;
    double cost;
  };
  struct Expansion {
    uint32_t row = 0;  // In `arcs_`, plus one.
    uint32_t visit = 0;
  };

  std::span<const Arc> ArcsOf(StateId id) const {
    return arcs_of_[id].row == 0 ? std::span<const Arc>() : arcs_[arcs_of_[id].row - 1];
  }

  void Expand(StateId id) {
    space_.Load(id, state_);
    space_.FindApplicable(state_, actions_);
    for (const ActionId action : actions_) {
      const SearchSpace::Successor next = space_.Generate(id, state_, action, successor_);
      arcs_.Append({next.id, action, next.cost});
    }
    arcs_.EndRow();
    arcs_of_.resize(space_.size());
    arcs_of_[id].row = static_cast<uint32_t>(arcs_.size());
  }

  // Breadth first.
  void Explore(StateId centre, size_t breadth) {
    arcs_of_.resize(space_.size());
    std::deque<StateId> open = {centre};
    arcs_of_[centre].visit = ++visit_;
    for (size_t met = 0; met < breadth && !open.empty() && !context_.ShouldStop(20);
         open.pop_front()) {
      if (arcs_of_[open.front()].row == 0) Expand(open.front());
      for (const Arc& arc : ArcsOf(open.front())) {
        if (std::exchange(arcs_of_[arc.to].visit, visit_) == visit_) continue;
        open.push_back(arc.to);
        ++met;
      }
    }
  }

  Context& context_;
  SearchSpace space_;
  JaggedArray<Arc> arcs_;
  std::vector<Expansion> arcs_of_;  // By state.
  uint32_t visit_ = 0;
  Bits state_;
  Bits successor_;
  std::vector<ActionId> actions_;
};

}  // namespace

std::vector<ActionId> SearchNeighbourhood(AnalysedTask& task, std::span<const ActionId> plan,
                                          size_t breadth, SearchStatistics& statistics) {
  Neighbourhood neighbourhood(task, statistics);
  neighbourhood.Surround(plan, breadth);
  return neighbourhood.CheapestPlan().value_or(std::vector(plan.begin(), plan.end()));
}

}  // namespace lyceum::planning
