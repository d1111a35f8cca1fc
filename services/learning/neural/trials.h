// A data set's shape does not tell how noisy it is. So short runs on part of the rows, each four
// times as long as the last, find out when more epochs stop helping on the rows left out.
#pragma once

#include <optional>

#include "services/learning/data/dataset.h"
#include "services/learning/neural/plan.h"

namespace lyceum::learning {

struct Trials {
  size_t epochs;
  std::optional<float> sharpness;  // See `Calibration`.
  // From the best trial, already sharpened, in case there is no time for the real run.
  std::optional<Network> network;
  double training_loss = 0;
};

// For softmax outputs.
absl::StatusOr<Trials> RunTrials(const Dataset& data, const Examples& examples,
                                 const NetworkPlan& plan, Context& context);

}  // namespace lyceum::learning
