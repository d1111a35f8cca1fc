#include "services/planning/heuristics/heuristic.h"

#include "services/planning/model/transitions.h"

namespace lyceum::planning {

AnalysedTask::AnalysedTask(const GroundTask& task, std::optional<Mutexes> mutexes, Context& context)
    : task_(task), context_(context), initial_state_(Transitions(task).InitialState()) {
  if (mutexes) {
    mutexes_ = *std::move(mutexes);
    return;
  }
  mutexes_.usable.reserve(task.actions.size());
  for (const ActionId action : IdsBelow<ActionId>(task.actions.size())) {
    mutexes_.usable.push_back(action);
  }
}

const CostUnits& AnalysedTask::costs() {
  if (!costs_) costs_.emplace(task_);
  return *costs_;
}

const RelaxedTask& AnalysedTask::relaxed() {
  if (!relaxed_) relaxed_.emplace(task_, actions(), context_);
  return *relaxed_;
}

}  // namespace lyceum::planning
