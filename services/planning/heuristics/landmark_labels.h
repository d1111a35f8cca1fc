#pragma once

#include <vector>

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

// For each node of the relaxed task, the facts that every relaxed plan makes true before it (Zhu
// and Givan 2003). Facts of the initial state are left out. If the labels would take too long,
// they are all empty, which is weaker but still true.
class LandmarkLabels {
 public:
  explicit LandmarkLabels(AnalysedTask& task);

  Facts Before(FactId node) const { return labels_[node]; }
  // Whether the operator can be applied before any of `facts` has been true.
  bool CanPrecede(OperatorId op, Facts facts) const;

 private:
  void Reach(FactId node);
  void Propagate(OperatorId op);
  void Announce(FactId node);

  const RelaxedTask& relaxed_;
  size_t fact_count_;
  BitsView initial_state_;
  std::vector<std::vector<FactId>> labels_;
  std::vector<bool> is_reached_;
  std::vector<uint32_t> unmet_;  // By operator.

  std::vector<OperatorId> agenda_;
  std::vector<bool> is_on_agenda_;
  std::vector<FactId> gathered_;
  std::vector<uint8_t> is_gathered_;
  uint64_t effort_ = 0;
};

}  // namespace lyceum::planning
