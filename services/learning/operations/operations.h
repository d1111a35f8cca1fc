#pragma once

#include "lyceum/v1/learning.pb.h"
#include "services/runtime/registry.h"

namespace lyceum::learning {

absl::StatusOr<v1::TrainResponse> TrainOperation(const v1::TrainRequest& request, Context& context);
absl::StatusOr<v1::CrossValidateResponse> CrossValidateOperation(
    const v1::CrossValidateRequest& request, Context& context);
absl::StatusOr<v1::EvaluateResponse> EvaluateOperation(const v1::EvaluateRequest& request,
                                                       Context& context);
absl::StatusOr<v1::ClassifyResponse> ClassifyOperation(const v1::ClassifyRequest& request,
                                                       Context& context);
absl::StatusOr<v1::DescribeModelResponse> DescribeModelOperation(
    const v1::DescribeModelRequest& request, Context& context);

void Register(Registry& registry);

}  // namespace lyceum::learning
