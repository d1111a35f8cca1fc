#pragma once

#include <string>
#include <vector>

#include "clients/cli/planning_commands.h"

namespace lyceum::cli::batch {

struct Configuration {
  std::string name;
  v1::SolveRequest request;  // With the limits, and without files.
  std::string fingerprint;   // Of that request.
};

// --config, and the options of `lyceum plan` that choose a planner.
std::vector<Parameter> ConfigurationParameters();

// At least one. Each is tried on a trivial task, so that a typing mistake costs no jobs.
absl::StatusOr<std::vector<Configuration>> ReadConfigurations(const Arguments& arguments,
                                                              Session& session);

}  // namespace lyceum::cli::batch
