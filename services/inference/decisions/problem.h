// A diagram under some evidence, in the form that solving and checking share.
#pragma once

#include <vector>

#include "services/inference/decisions/schedule.h"

namespace lyceum::inference {

struct DecisionProblem {
  // Refuses evidence that an open decision affects, since it cannot be known before that is made.
  static absl::StatusOr<DecisionProblem> From(const Diagram& diagram, const Schedule& schedule,
                                              Evidence evidence);

  bool IsFixed(VariableId variable) const { return evidence[variable] != kUnobserved; }
  // The variables that are not barren: those above a utility, the evidence or a stage.
  std::vector<VariableId> Relevant() const;
  // Moves a chance variable to the first stage after all the decisions that affect it. Returns that
  // stage's decision, or none.
  VariableId ObserveEarly(VariableId variable);

  Network network;  // Its decisions have no parents.
  std::vector<NodeKind> kinds;
  Evidence evidence;          // With each variable that has only one state.
  std::vector<Stage> stages;  // Without what is fixed.
};

}  // namespace lyceum::inference
