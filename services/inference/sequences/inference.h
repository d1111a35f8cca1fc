// Exact inference in an HMM. The observations must be of the model's kind, and no result means
// anything once the context has stopped.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/inference/sequences/log_passes.h"
#include "services/inference/sequences/scaled_passes.h"

namespace lyceum::sequences {

struct Inference {
  // For each sequence. After `Decode`, of the observations together with the path.
  std::vector<double> log_likelihoods;
  Matrix probabilities;  // A row for each step.
  std::vector<uint32_t> path;
  // The first step that cannot follow those before it. If there is one, the rest means nothing.
  std::optional<size_t> impossible_step;
};

enum class Posterior : uint8_t { kNone, kFiltered, kSmoothed };

Inference Infer(const Model& model, const Observations& observations, Posterior posterior,
                Context& context);

// The most likely path, by the Viterbi algorithm. Ties go to the earlier state.
Inference Decode(const Model& model, const Observations& observations, Context& context);

// Takes each sequence through the scaled passes if they are safe, and otherwise through logarithms.
class ForwardBackward {
 public:
  // With `transition_counts`, smoothing also counts, and `FinishCounts` completes them.
  ForwardBackward(const Model& model, const Observations& observations, Context& context,
                  Matrix* transition_counts = nullptr);

  LogPasses::Likelihood Run(Steps sequence, Posterior posterior, double* rows);
  void FinishCounts() const { scaled_.AddTransitionCounts(*transition_counts_); }

 private:
  const Model& model_;
  const Observations& observations_;
  Context& context_;
  Matrix* transition_counts_;
  ScaledPasses scaled_;
  std::optional<LogPasses> logarithmic_;
};

// Whether a number for each state at each of `steps` fits beside the working tables.
bool FitsTrellis(const Model& model, size_t steps, Context& context);
size_t LongestSequence(const Observations& observations);

}  // namespace lyceum::sequences
