// Messages as JSON, the same for `lyceum --json` and over HTTP.
#pragma once

#include <string>

#include "services/runtime/messages.h"

namespace lyceum {

// On one line, with the proto's own field names, and with fields that have their default value.
absl::StatusOr<std::string> ToJson(const Message& message);

// Refuses a field that the type does not have.
absl::StatusOr<std::string> JsonToBinary(const std::string& json,
                                         const google::protobuf::Descriptor& type);

}  // namespace lyceum
