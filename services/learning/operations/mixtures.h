#pragma once

#include "lyceum/v1/mixtures.pb.h"
#include "services/runtime/registry.h"

namespace lyceum::learning {

absl::StatusOr<v1::FitMixtureResponse> FitMixtureOperation(const v1::FitMixtureRequest& request,
                                                           Context& context);
absl::StatusOr<v1::SampleMixtureResponse> SampleMixtureOperation(
    const v1::SampleMixtureRequest& request, Context& context);
absl::StatusOr<v1::CompareSyntheticResponse> CompareSyntheticOperation(
    const v1::CompareSyntheticRequest& request, Context& context);

}  // namespace lyceum::learning
