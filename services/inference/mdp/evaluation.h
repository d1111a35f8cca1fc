#pragma once

#include "services/core/context.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

// Solves a policy's linear equations. At discount 1 the policy must end from every state.
class PolicyEvaluator {
 public:
  PolicyEvaluator(const Model& model, Context& context) : model_(model), context_(context) {}

  // The totals of `rewards`, one for each state, to a residual of `goal` or of rounding. `values`
  // holds a first guess. False if the equations are beyond double precision, or after a stop.
  bool Evaluate(const Policy& policy, std::span<const double> rewards, double goal,
                std::span<double> values);

 private:
  const Model& model_;
  Context& context_;
  bool iterating_has_failed_ = false;
};

}  // namespace lyceum::mdp
