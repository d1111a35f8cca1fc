#pragma once

#include <vector>

#include "services/inference/decisions/problem.h"

namespace lyceum::inference {

// The order in which to eliminate a problem's free variables: what is never observed, and then the
// stages from last to first.
struct EliminationPlan {
  // It is incomplete if the context stops, or `cells` is hopeless.
  EliminationPlan(const DecisionProblem& problem, Context& context);

  double MemoryBytes() const;

  std::vector<VariableId> order;
  double cells = 0;  // Of all the steps' tables.
  double largest = 0;
};

}  // namespace lyceum::inference
