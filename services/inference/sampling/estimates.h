// What the samplers share.
#pragma once

#include <optional>
#include <vector>

#include "services/inference/networks/domains.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

// Narrows `domains` by the evidence and the tables' zeros. Returns the answer if there is no point
// in sampling: the evidence is proved impossible, or the posteriors do not fit in memory.
std::optional<Answer> Prepare(const Network& network, const Query& query, Domains& domains,
                              Context& context);

TraceStep DescribeSample(const Network& network, const Query& query,
                         std::span<const uint32_t> states, double log_weight);

Answer NoSampleMetTheEvidence(uint64_t samples, const Context& context);

// Completes an answer that has its posteriors and its counts of samples. No error is set below the
// share of one effective sample, so that a state that was never drawn does not look impossible.
void SetErrors(const Query& query, std::vector<std::vector<double>> variances, Answer& answer);

}  // namespace lyceum::inference
