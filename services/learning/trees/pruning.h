#pragma once

#include "services/core/context.h"
#include "services/learning/data/schema.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

// C4.5's pessimistic estimate of the errors of a leaf on as many new rows: the upper limit of a
// binomial confidence interval. `confidence` is above 0 and at most 0.5.
class ErrorEstimate {
 public:
  explicit ErrorEstimate(double confidence);
  double operator()(double rows, double errors) const;

 private:
  double confidence_;
  double deviations_ = 0;
};

// From the bottom up, replaces each subtree by a leaf if that is estimated to do no worse.
Tree Pruned(const Tree& tree, double confidence, const Schema& schema, Context& context);

}  // namespace lyceum::learning
