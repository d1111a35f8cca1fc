// Estimates by sampling. Each number comes with a standard error, which is never zero for a
// variable that is not observed. Evidence that no sample meets is not called impossible: that takes
// a proof from the tables' zeros. A sample is one unit of the context's work.
#pragma once

#include <cstdint>
#include <string>

#include "services/core/context.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

struct SamplerOptions {
  uint64_t samples = 100'000;
  uint64_t seed = 0;
  uint64_t chains = 20;    // For Gibbs sampling, at least two;
  uint64_t burn_in = 500;  // and the sweeps of each that are not counted.
};

// These two take a Bayesian network, and any query but an explanation. Without evidence, both are
// forward sampling.
Answer AnswerByRejection(const Network& network, const Query& query, const SamplerOptions& options,
                         Context& context);
Answer AnswerByWeighting(const Network& network, const Query& query, const SamplerOptions& options,
                         Context& context);

// For posteriors. The errors come from the spread between independent chains, so they include each
// chain's autocorrelation. Zeros in the tables can trap a chain that changes one variable at a
// time; a Bayesian network's chains then also propose whole weighted samples, and for a Markov
// network it gives up.
Answer AnswerByGibbs(const Network& network, const Query& query, const SamplerOptions& options,
                     Context& context);

// A header and `count` forward samples of a Bayesian network, as CSV.
std::string SampleRows(const Network& network, uint64_t count, uint64_t seed, Context& context);

}  // namespace lyceum::inference
