// From labelled rows to a model and an honest report on it.
#pragma once

#include "services/learning/input/reading.h"
#include "services/learning/models/method.h"

namespace lyceum::learning {

// If the context stops, it is on the rows that there was time for.
absl::StatusOr<Report> Evaluate(const Model& model, const Reading& rows, std::string measured_on,
                                Context& context);

struct ReportSource {
  const Reading* test_rows = nullptr;
  bool may_train_again = true;
};

// On the test rows; or else on rows that were held out, in training or in a further run; or else,
// and saying so, on the training rows. It may take a moment more after the context has stopped, and
// has no rows if even that was too short.
absl::StatusOr<Report> ReportOn(const Fitted& fitted, const Method& method, const Reading& training,
                                ReportSource source, Context& context);

// Adds rows to a model that can learn that way. `more` is read for `Purpose::kLearnMore`.
absl::StatusOr<Model> Update(const Model& model, const Dataset& more);

}  // namespace lyceum::learning
