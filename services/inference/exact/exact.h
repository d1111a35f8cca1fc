// The exact algorithms. Each works out its cost first, and refuses what is beyond the context's
// memory with a remark that gives the size. A result is within rounding of the true one however
// small the probabilities are.
#pragma once

#include <span>

#include "services/core/errors.h"
#include "services/inference/exact/compiled_network.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

Answer AnswerByJunctionTree(const CompiledNetwork& compiled, const Query& query, Context& context);

// As in the textbook: for each posterior in turn, it sums out all the other variables.
Answer AnswerByElimination(const CompiledNetwork& compiled, const Query& query, Ordering ordering,
                           Context& context);

// Goes through every combination of states. It shares no code with the others.
Answer AnswerByEnumeration(const Network& network, const Query& query, Context& context);

// From the tables alone: the explanation agrees with the evidence, has the probability that is
// claimed, and no change of one variable makes it more probable.
absl::Status CheckExplanation(const Network& network, const Query& query, const Answer& answer);

}  // namespace lyceum::inference
