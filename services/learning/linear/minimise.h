// Gradient descent over all rows at once, plain or as L-BFGS (Nocedal, 1980).
#pragma once

#include <functional>
#include <optional>

#include "services/core/context.h"
#include "services/learning/data/matrix.h"

namespace lyceum::learning {

// How well weights do on the training rows.
struct TrainingFit {
  double loss = 0;
  std::optional<double> accuracy;
};

// To the context's listener and its trace.
void ReportEpoch(size_t epoch, const TrainingFit& fit, Context& context);

struct Descent {
  size_t passes = 100;     // The most calls of the objective. Each is a unit of work.
  float tolerance = 1e-4;  // It is done when no slope is steeper.
  size_t memory = 10;      // How many steps L-BFGS remembers; 0 is plain gradient descent.
  float rate = 0;          // If 0, each step is shortened until it lowers the loss.
  // For a loss with corners, where that search gets stuck: steps that shrink by a schedule.
  bool is_scheduled = false;
};

// Writes the gradient at a point.
using Objective = std::function<TrainingFit(const Matrix& point, Matrix& gradient)>;

// Moves `point` to the lowest place that it finds. False if a given rate made the loss grow
// instead.
bool Minimise(const Objective& objective, const Descent& descent, Matrix& point, Context& context);

}  // namespace lyceum::learning
