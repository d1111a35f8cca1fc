// Checks an answer against Bellman's equations, with none of a solver's arithmetic.
#pragma once

#include "services/core/errors.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

// The most by which a value differs from that of its state's best choice, or of the policy's. It is
// an internal error if that exceeds `allowed`, or if at discount 1 the policy has a loop that pays.
absl::StatusOr<double> CheckedResidual(const Model& model, std::span<const double> values,
                                       const Policy& policy, double allowed);

}  // namespace lyceum::mdp
