// The forward and backward passes in plain probabilities, rescaled at every step. That is fast,
// but a state whose probability underflows is lost for good, even if later observations leave no
// other explanation. So the forward pass vouches for its result only if no such loss can matter.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/inference/sequences/emissions.h"

namespace lyceum::sequences {

// Against a probability of this size, all that underflow can lose is far below rounding.
inline constexpr double kSafeProbability = 0x1p-300;

// While it lives, results too small for full precision become zero: they are very slow otherwise.
class FlushToZero {
 public:
  FlushToZero();
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero();

 private:
  [[maybe_unused]] unsigned saved_ = 0;
};

class ScaledPasses {
 public:
  ScaledPasses(const Model& model, const Observations& observations, Context& context);

  // The log likelihood, or nothing if it cannot be trusted. `rows`, unless null, gets the filtered
  // distribution of each step.
  std::optional<double> Forward(Steps sequence, double* rows);
  // Turns the rows of the last `Forward` into smoothed ones.
  void Backward(Steps sequence, double* rows, bool counts_transitions);
  // How often each transition is expected to have been taken, in all passes that counted.
  void AddTransitionCounts(Matrix& counts) const;

 private:
  const Model& model_;
  Context& context_;
  Emissions emissions_;
  Padded transitions_;
  Padded transposed_;
  Padded products_;
  Padded predicted_;
  Padded filtered_;
  Padded smoothed_;
  Padded weights_;
  std::vector<double> totals_;
};

}  // namespace lyceum::sequences
