// PlanningService: converts between its messages and the planner's own types.
#pragma once

#include "lyceum/v1/planning.pb.h"
#include "services/runtime/registry.h"

namespace lyceum::planning {

absl::StatusOr<v1::SolveResponse> SolveOperation(const v1::SolveRequest& request, Context& context);
absl::StatusOr<v1::ValidateResponse> ValidateOperation(const v1::ValidateRequest& request,
                                                       Context& context);
absl::StatusOr<v1::CheckResponse> CheckOperation(const v1::CheckRequest& request, Context& context);

void Register(Registry& registry);

}  // namespace lyceum::planning
