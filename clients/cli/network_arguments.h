// What the commands on Bayesian and decision networks share.
#pragma once

#include <string>

#include "clients/cli/command.h"
#include "lyceum/v1/inference.pb.h"

namespace lyceum::cli {

using Names = google::protobuf::RepeatedPtrField<std::string>;

// From each --given VAR=STATE.
absl::Status AddGiven(const Arguments& arguments,
                      google::protobuf::RepeatedPtrField<v1::VariableState>& evidence);

void AddNames(const Arguments& arguments, const std::string& parameter, Names& names);

// From --to, or else from the end of --out.
absl::StatusOr<std::string> FormatFrom(const Arguments& arguments);

}  // namespace lyceum::cli
