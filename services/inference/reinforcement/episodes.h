// Lets a learner act in a simulation of a model, and measures it against the optimum.
#pragma once

#include "services/inference/reinforcement/agent.h"

namespace lyceum::mdp {

// The first is the default. Each has the options of exploration too.
const std::vector<LearnerEntry>& Learners();

struct CurvePoint {
  uint64_t episodes = 0;
  uint64_t steps = 0;
  double mean_return = 0;             // Since the last point.
  std::optional<double> value_error;  // The root mean square, if the model has an optimum.
};

struct Learned {
  std::vector<double> values;
  Policy policy;
  std::vector<CurvePoint> curve;
  std::optional<uint64_t> optimal_states;  // In which the policy's choice is a best one.
  std::string divergence;  // Why the model has no finite values, so that nothing was learned.
};

// A unit of work is an episode. If the context stops, the result is what was learned until then.
absl::StatusOr<Learned> Learn(const Model& model, const LearnerEntry& learner,
                              const OptionValues& options, uint64_t episodes, Context& context);

}  // namespace lyceum::mdp
