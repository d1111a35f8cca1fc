// Consumers for the parsers that no operation leads to.
#pragma once

#include "tests/fuzz/target.h"

namespace lyceum::fuzz {

// The parts are a request's name, its content type and its body. A good one is also served.
absl::Status Request(const std::string& input);
absl::Status Headers(const std::string& input);
absl::Status ToolArguments(const std::string& input);
absl::Status Roster(const std::string& input);
// A backup as it is, or else a part for each row, in protobuf's text format.
absl::Status Backup(const std::string& input);

absl::Status Gtp(const std::string& input);
absl::Status Journal(const std::string& input);
absl::Status TaskList(const std::string& input);
absl::Status TptpIncludes(const std::string& input);

absl::Status Throws(const std::string& input);
absl::Status TankOrders(const std::string& input);
absl::Status Robots(const std::string& input);
absl::Status Address(const std::string& input);

}  // namespace lyceum::fuzz
