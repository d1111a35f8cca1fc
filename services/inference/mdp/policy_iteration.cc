#include "services/inference/mdp/evaluation.h"
#include "services/inference/mdp/iteration.h"
#include "services/inference/mdp/undiscounted.h"

namespace lyceum::mdp {

void IteratePolicies(Iteration& iteration) {
  const Model& model = iteration.model;
  Policy& policy = iteration.policy;
  PolicyEvaluator evaluator(model, iteration.context);
  std::vector<double> rewards(model.size());
  iteration.has_converged = false;
  iteration.may_stall = false;
  for (double residual = 0;; residual = 0) {
    for (const uint32_t state : model.States()) rewards[state] = model.rewards[policy[state]];
    // Without a discount, an error in the values could pass for a gain in a loop.
    const double goal = model.discount < 1 ? iteration.goal / 4 : 0;
    if (!evaluator.Evaluate(policy, rewards, goal, iteration.values)) return;
    const double least_gain = iteration.ReachableGoal();
    for (const uint32_t state : model.States()) {
      const double present = model.Backup(policy[state], iteration.values.data());
      double best = present + least_gain;
      for (const uint32_t choice : model.Choices(state)) {
        const double value = model.Backup(choice, iteration.values.data());
        if (value <= best) continue;
        best = value;
        policy[state] = choice;
        residual = std::max(residual, value - present);
      }
    }
    if (!iteration.Continues(residual)) return;
    // If strict gains lead to a policy that never ends, its loop gains on average.
    if (model.discount == 1) iteration.unbounded_state = StateInLoop(model, policy);
    if (iteration.unbounded_state) return;
  }
}

}  // namespace lyceum::mdp
