// Drawing from a chain or an HMM, and the particle filter.
#pragma once

#include "services/core/context.h"
#include "services/core/random.h"
#include "services/inference/sequences/inference.h"

namespace lyceum::sequences {

struct Sample {
  std::vector<uint32_t> states;
  Observations observations;  // Of a chain, only the bounds of the sequences.
};

Sample Draw(const Model& model, size_t sequences, size_t steps, Random& random, Context& context);

// Estimates of the filtered distributions and the likelihoods, by the bootstrap filter with
// systematic resampling. `impossible_step` is where no particle explained the observation, which
// does not prove that nothing can.
Inference FilterParticles(const Model& model, const Observations& observations, size_t particles,
                          Random& random, Context& context);

}  // namespace lyceum::sequences
