#include "services/planning/search/action_elimination.h"

#include <span>

#include "services/planning/model/transitions.h"

namespace lyceum::planning {
namespace {

constexpr uint64_t kEffortBudget = 200'000'000;

class Simulator {
 public:
  explicit Simulator(const GroundTask& task) : task_(task), transitions_(task) {}

  Transitions& transitions() { return transitions_; }
  uint64_t effort() const { return effort_; }

  double Take(ActionId action, Bits& state) {
    effort_ += 5 + transitions_.completion_effort() + task_.first_effect[action + 1] -
               task_.first_effect[action];
    const double cost = transitions_.Apply(action, state);
    transitions_.Complete(state);
    return cost;
  }

  // Takes those of the steps that can be taken, and lists them. Returns their cost.
  double TakeApplicable(std::span<const ActionId> steps, Bits& state,
                        std::vector<ActionId>& taken) {
    taken.clear();
    effort_ += steps.size() + state.size();
    double cost = 0;
    for (const ActionId action : steps) {
      if (!transitions_.IsApplicable(action, state)) continue;
      cost += Take(action, state);
      taken.push_back(action);
    }
    return cost;
  }

 private:
  const GroundTask& task_;
  Transitions transitions_;
  uint64_t effort_ = 0;
};

}  // namespace

CostedPlan RemoveRedundantActions(const GroundTask& task, std::vector<ActionId> plan,
                                  Context& context) {
  Simulator simulator(task);
  Bits state = simulator.transitions().InitialState();
  Bits trial = state;
  std::vector<ActionId> taken;
  double cost_so_far = 0;
  double cost_to_go = simulator.TakeApplicable(plan, trial, taken);
  for (size_t step = 0; step < plan.size() && simulator.effort() < kEffortBudget;) {
    const uint64_t effort_before = simulator.effort();
    trial = state;
    const double cost = simulator.TakeApplicable(std::span(plan).subspan(step + 1), trial, taken);
    if (simulator.transitions().IsGoal(trial) && cost <= cost_to_go) {
      plan.resize(step);
      plan.insert(plan.end(), taken.begin(), taken.end());
      cost_to_go = cost;
    } else {
      const double step_cost = simulator.Take(plan[step++], state);
      cost_so_far += step_cost;
      cost_to_go -= step_cost;
    }
    if (context.ShouldStop(simulator.effort() - effort_before)) break;
  }
  return {std::move(plan), cost_so_far + cost_to_go};
}

}  // namespace lyceum::planning
