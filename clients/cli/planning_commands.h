// What batches share with `lyceum plan`.
#pragma once

#include "clients/cli/command.h"
#include "services/runtime/plan_text.h"

namespace lyceum::cli {

// Fills in all but the files and the limits.
absl::Status ReadPlannerChoice(const Arguments& arguments, v1::SolveRequest& request);

}  // namespace lyceum::cli
