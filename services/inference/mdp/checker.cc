#include "services/inference/mdp/checker.h"

#include <fmt/core.h>

#include <cmath>

#include "services/inference/mdp/undiscounted.h"

namespace lyceum::mdp {

absl::StatusOr<double> CheckedResidual(const Model& model, std::span<const double> values,
                                       const Policy& policy, double allowed) {
  const auto failure = [&](uint32_t state) {
    return Error(absl::StatusCode::kInternal, "CHECK_FAILED",
                 fmt::format("the answer fails its check at state '{}'", model.state_names[state]));
  };
  double residual = 0;
  for (const uint32_t state : model.States()) {
    bool is_chosen = false;
    for (const uint32_t choice : model.Choices(state)) {
      double gain = model.rewards[choice] - values[state];
      for (const uint32_t branch : model.Branches(choice))
        gain += model.discount * model.probabilities[branch] * values[model.targets[branch]];
      if (choice == policy[state]) gain = std::abs(gain);
      if (!(gain <= allowed)) return failure(state);
      is_chosen |= choice == policy[state];
      residual = std::max(residual, gain);
    }
    if (!is_chosen) return failure(state);
  }
  if (model.discount < 1) return residual;
  for (const uint32_t state : StatesInLoops(model, policy)) {
    if (model.rewards[policy[state]] != 0 || std::abs(values[state]) > allowed)
      return failure(state);
  }
  return residual;
}

}  // namespace lyceum::mdp
