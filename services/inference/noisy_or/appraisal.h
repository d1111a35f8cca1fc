// The expected utility of each action of a noisy-OR model. No result means anything if the context
// has stopped.
#pragma once

#include <optional>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/inference/noisy_or/model.h"

namespace lyceum::inference {

// By the solver of decision networks and the junction tree. None if their tables would be too large
// for a quick answer.
absl::StatusOr<std::optional<Appraisal>> AppraiseExactly(const NoisyOrModel& model,
                                                         Context& context);

// Independent Markov chains draw the past. Every action then meets the same futures, so that the
// differences between actions are far surer than their utilities. Large models get fewer samples.
Appraisal AppraiseBySampling(const NoisyOrModel& model, uint64_t seed, Context& context);

}  // namespace lyceum::inference
