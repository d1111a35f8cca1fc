// What batches share with `lyceum plan`.
#pragma once

#include <string>

#include "clients/cli/command.h"
#include "lyceum/v1/planning.pb.h"

namespace lyceum::cli {

// Fills in all but the files and the limits.
absl::Status ReadPlannerChoice(const Arguments& arguments, v1::SolveRequest& request);

std::string SpellCost(double cost);

// Without a last line break. Everything but the steps is a comment, so that it is a plan file.
std::string PlanText(const v1::SolveResponse& reply);

}  // namespace lyceum::cli
