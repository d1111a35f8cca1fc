// Ways to reach a `Goal`. Each returns the weights so far if the context stops.
#pragma once

#include "services/learning/linear/features.h"
#include "services/learning/linear/loss.h"
#include "services/learning/linear/minimise.h"

namespace lyceum::learning {

// Each step looks at all rows.
absl::StatusOr<Matrix> SolveInBatch(InputRows examples, const Goal& goal, const Descent& descent,
                                    Context& context);

// Each step looks at one row. The rate falls evenly to zero; if it is 0, a safe one is chosen.
absl::StatusOr<Matrix> SolveBySgd(const InputRows& examples, const Goal& goal, size_t epochs,
                                  float rate, Context& context);

// For a regression, in time cubic in the inputs. Of equally good weights it gives the smallest.
Matrix SolveExactly(const InputRows& examples, const Goal& goal, Context& context);

inline TrainingFit MeanFit(const Goal& goal, const LossSum& sum, double penalty) {
  const double rows = goal.targets.size();
  TrainingFit fit{.loss = (sum.loss + penalty) / rows};
  if (goal.loss != Loss::kRegression) fit.accuracy = sum.right / rows;
  return fit;
}

}  // namespace lyceum::learning
