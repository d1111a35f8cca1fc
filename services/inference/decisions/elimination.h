// Solves a decision problem by variable elimination on pairs of probabilities and expected
// utilities. The probabilities are logarithms, so unlikely evidence does not underflow.
#pragma once

#include <vector>

#include "services/inference/decisions/elimination_plan.h"

namespace lyceum::inference {

struct Eliminated {
  bool is_possible = false;  // The evidence.
  double expected_utility = 0;
  // For each stage, over what matters of its past and then its decision. The first stage's are
  // whole expected utilities; the others leave out what the decision cannot change.
  std::vector<Factor> action_values;
};

// The result means nothing if the context has stopped.
Eliminated Eliminate(const DecisionProblem& problem, const EliminationPlan& plan, Context& context);

}  // namespace lyceum::inference
