// The forward and backward passes in logarithms, which nothing can make underflow. They follow only
// the possible transitions, since it is the models with impossible ones that need them.
#pragma once

#include "services/core/context.h"
#include "services/core/jagged_array.h"
#include "services/inference/sequences/emissions.h"

namespace lyceum::sequences {

class LogPasses {
 public:
  struct Likelihood {
    double logarithm = 0;
    std::optional<size_t> impossible_step;
  };

  LogPasses(const Model& model, const Observations& observations, Context& context);

  // `rows`, unless null, gets the logarithms of the filtered distribution of each step.
  Likelihood Forward(Steps sequence, double* rows);
  // Turns those rows into smoothed probabilities, and adds to `transition_counts` unless null.
  void Backward(Steps sequence, double* rows, Matrix* transition_counts);

 private:
  struct Link {
    uint32_t state;
    double probability;
    double logarithm;
  };

  static JaggedArray<Link> LinksOf(const Matrix& matrix);
  double Weigh(const double* emission, const double* reachable);
  void Propagate(const JaggedArray<Link>& links);
  void CountTransitions(const double* smoothed, Matrix& counts) const;

  const Model& model_;
  Context& context_;
  Emissions emissions_;
  JaggedArray<Link> successors_;
  JaggedArray<Link> predecessors_;
  std::vector<double> message_;  // Logarithms: from the neighbouring step.
  std::vector<double> sums_;     // The same in plain numbers, where they are safe.
  std::vector<double> weighed_;  // Logarithms: the message and the observation, at most 0.
  std::vector<double> powers_;   // The same in plain numbers.
};

// Plain numbers from logarithms, without the slow approach to underflow.
inline double Power(double logarithm) { return logarithm < -708 ? 0 : std::exp(logarithm); }

}  // namespace lyceum::sequences
