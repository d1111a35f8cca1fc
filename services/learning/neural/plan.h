// The options of the "network" learner, and the settings that it chooses for those left out.
#pragma once

#include <optional>
#include <vector>

#include "services/core/options.h"
#include "services/learning/data/scaling.h"
#include "services/learning/neural/ensemble.h"
#include "services/learning/neural/training.h"

namespace lyceum::learning {

struct DataShape {
  size_t rows;
  size_t columns;
  size_t inputs;
  size_t classes;
};

struct NetworkPlan {
  NetworkShape shape;
  TrainingSettings training;
  double validation_share = 0;
  size_t members = 1;
  Vote vote = Vote::kMean;
  bool wants_trials = false;  // To find out whether fewer epochs do better.
};

std::vector<OptionSpec> NetworkOptions();
Scaling::Method ScalingMethodOf(const OptionValues& options);
absl::StatusOr<NetworkPlan> PlanNetwork(const DataShape& data, const OptionValues& options);

}  // namespace lyceum::learning
