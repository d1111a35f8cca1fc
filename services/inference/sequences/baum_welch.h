// Fits an HMM to observations by expectation-maximisation.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/core/random.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

struct TrainingOptions {
  size_t iterations = 200;
  double tolerance = 1e-4;  // It ends once the log likelihood gains less than this.
};

struct Training {
  Model model;
  // Of the first model and of each later one; the last is that of `model`.
  std::vector<double> log_likelihoods;
  bool converged = false;
  std::optional<size_t> impossible_step;
};

// One iteration, in place. Returns the log likelihood of the model as it was, and leaves the model
// alone if that is `kLogZero` or the context stops. A state that is never visited keeps its rows.
double Reestimate(Model& model, const Observations& observations, Context& context);

// A unit of work is an iteration. If the context stops, the result is the last model whose
// likelihood is known, or else the first.
Training BaumWelch(Model model, const Observations& observations, const TrainingOptions& options,
                   Context& context);

// A model to start from: the likeliest of a few random ones after some iterations. If the
// context stops, the likeliest so far; it has no states if no iteration was finished.
Model GuessModel(size_t states, const Names& symbols, const Observations& observations,
                 Random& random, Context& context);

}  // namespace lyceum::sequences
