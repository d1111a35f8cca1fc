#pragma once

#include "clients/cli/command.h"

namespace lyceum::cli {

// The command's own parameters, then the common ones that it takes.
std::vector<Parameter> AllParameters(const Command& command);

absl::StatusOr<CommonOptions> ReadCommonOptions(const Arguments& arguments);

}  // namespace lyceum::cli
