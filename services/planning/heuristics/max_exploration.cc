#include "services/planning/heuristics/max_exploration.h"

#include <algorithm>

namespace lyceum::planning {

MaxExploration::MaxExploration(AnalysedTask& task)
    : relaxed_(task.task(), task.actions(), task.context(), RelaxedTask::Sharing::kNone),
      context_(task.context()),
      values_(relaxed_.node_count + 1) {
  for (const OperatorId op : IdsBelow<OperatorId>(relaxed_.operator_count())) {
    const ActionId action = relaxed_.sole_actions[op];
    const auto unmet = static_cast<uint32_t>(relaxed_.conditions[op].size());
    fresh_.push_back({action.valid() ? task.costs().of_action[action] : 0, unmet,
                      unmet == 0 ? start() : FactId()});
  }
}

FactId MaxExploration::DearestOf(Facts nodes) const {
  FactId dearest = start();
  for (const FactId node : nodes) dearest = values_[node] >= values_[dearest] ? node : dearest;
  return dearest;
}

inline void MaxExploration::Trigger(OperatorId op, Units condition_value) {
  const Units value = std::min(condition_value + operators_[op].cost, kMostUnits);
  for (const FactId node : relaxed_.adds[op]) {
    if (value >= values_[node]) continue;
    values_[node] = value;
    queue_.Push(value, node);
  }
}

void MaxExploration::Run(BitsView state) {
  context_.ShouldStop(relaxed_.size());
  operators_ = fresh_;
  std::ranges::fill(values_, kInfiniteUnits);
  values_[start()] = 0;
  queue_.Clear();
  ForEachBit<FactId>(state, [&](FactId fact) {
    values_[fact] = 0;
    queue_.Push(0, fact);
  });
  for (const OperatorId op : relaxed_.unconditional) Trigger(op, 0);
  uint32_t key = 0;
  for (FactId node; queue_.Pop(key, node);) {
    const Units value = values_[node];
    if (value != static_cast<Units>(key)) continue;
    for (const OperatorId op : relaxed_.users[node]) {
      if (--operators_[op].unmet > 0) continue;
      operators_[op].dearest = node;
      Trigger(op, value);
    }
  }
}

void MaxExploration::Lower(std::span<const OperatorId> operators, Units amount) {
  queue_.Clear();
  for (const OperatorId op : operators) {
    operators_[op].cost -= amount;
    // An earlier one may have made its dearest condition cheaper than another.
    Trigger(op, values_[operators_[op].dearest = DearestOf(relaxed_.conditions[op])]);
  }
  size_t effort = operators.size();
  uint32_t key = 0;
  for (FactId node; queue_.Pop(key, node);) {
    if (values_[node] != static_cast<Units>(key)) continue;
    effort += relaxed_.users[node].size();
    for (const OperatorId op : relaxed_.users[node]) {
      if (operators_[op].dearest != node) continue;
      Trigger(op, values_[operators_[op].dearest = DearestOf(relaxed_.conditions[op])]);
    }
  }
  context_.ShouldStop(3 * effort);
}

}  // namespace lyceum::planning
