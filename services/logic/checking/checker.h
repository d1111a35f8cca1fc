// Checks answers before they leave. It shares only the representation with those that find them.
// No result means anything if the context has stopped.
#pragma once

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/logic/first_order/proof.h"

namespace lyceum::fol {

// That each step follows.
absl::Status CheckSteps(const Proof& proof, const ClauseSet& clauses, Vocabulary& vocabulary,
                        Context& context);

// That too, and that each end is false but for its answers.
absl::Status CheckProof(const Proof& proof, const ClauseSet& clauses, Vocabulary& vocabulary,
                        Context& context);

// That the axioms, as they were read, are true in the model, and the goals false.
absl::Status CheckModel(const Model& model, const Problem& problem, Context& context);

}  // namespace lyceum::fol
