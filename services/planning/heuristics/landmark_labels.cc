#include "services/planning/heuristics/landmark_labels.h"

#include <algorithm>
#include <utility>

namespace lyceum::planning {

LandmarkLabels::LandmarkLabels(AnalysedTask& task)
    : relaxed_(task.relaxed()),
      fact_count_(task.task().facts.size()),
      initial_state_(task.initial_state()),
      labels_(relaxed_.node_count),
      is_reached_(relaxed_.node_count),
      agenda_(relaxed_.unconditional),
      is_on_agenda_(relaxed_.operator_count()),
      is_gathered_(relaxed_.node_count) {
  for (const OperatorId op : IdsBelow<OperatorId>(relaxed_.operator_count())) {
    unmet_.push_back(static_cast<uint32_t>(relaxed_.conditions[op].size()));
  }
  ForEachBit<FactId>(initial_state_, [&](FactId fact) { Reach(fact); });
  const uint64_t budget = 20'000'000 + 50 * uint64_t{relaxed_.size()};
  while (!agenda_.empty()) {
    for (const OperatorId op : std::exchange(agenda_, {})) {
      const uint64_t before = effort_;
      Propagate(op);
      if (effort_ > budget || task.context().ShouldStop(effort_ - before)) {
        labels_.assign(labels_.size(), {});
        std::ranges::fill(unmet_, 0);
        return;
      }
    }
  }
}

bool LandmarkLabels::CanPrecede(OperatorId op, Facts facts) const {
  return unmet_[op] == 0 && std::ranges::none_of(relaxed_.conditions[op], [&](FactId condition) {
           return std::ranges::any_of(facts, [&](FactId fact) {
             return fact == condition || Contains(labels_[condition], fact);
           });
         });
}

void LandmarkLabels::Reach(FactId node) {
  is_reached_[node] = true;
  for (const OperatorId op : relaxed_.users[node]) --unmet_[op];
  Announce(node);
}

void LandmarkLabels::Announce(FactId node) {
  effort_ += relaxed_.users[node].size();
  for (const OperatorId op : relaxed_.users[node]) {
    if (unmet_[op] > 0 || is_on_agenda_[op]) continue;
    is_on_agenda_[op] = true;
    agenda_.push_back(op);
  }
}

void LandmarkLabels::Propagate(OperatorId op) {
  is_on_agenda_[op] = false;
  const auto gather = [&](FactId fact) {
    if (std::exchange(is_gathered_[fact], 1) == 0) gathered_.push_back(fact);
  };
  for (const FactId condition : relaxed_.conditions[op]) {
    if (condition < fact_count_ && !Test(initial_state_, condition)) gather(condition);
    std::ranges::for_each(labels_[condition], gather);
    effort_ += labels_[condition].size() + 1;
  }
  for (const FactId node : relaxed_.adds[op]) {
    std::vector<FactId>& label = labels_[node];
    if (!is_reached_[node]) {
      label = gathered_;
      Reach(node);
    } else if (std::erase_if(label, [&](FactId fact) { return is_gathered_[fact] == 0; }) > 0) {
      Announce(node);
    }
    effort_ += label.size() + 1;
  }
  for (const FactId fact : gathered_) is_gathered_[fact] = 0;
  gathered_.clear();
}

}  // namespace lyceum::planning
