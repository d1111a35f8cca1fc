// The default learner. Texts go to the text classifier. On a table a random forest is seldom far
// from the best, so it is kept unless another learner is clearly better on the same held-out rows.
#pragma once

#include "services/learning/models/method.h"

namespace lyceum::learning {

Description AutomaticLearner();

absl::StatusOr<Fitted> FitAutomatically(const Dataset& data, Context& context);

}  // namespace lyceum::learning
