// The API as one HTML page, written from the comments of the protos.
#pragma once

#include <string>

#include "services/core/errors.h"

namespace lyceum::server {

// `descriptors` is a serialized FileDescriptorSet with its source information.
absl::StatusOr<std::string> ApiReference(const std::string& descriptors);

// The page finds it at /api.css.
std::string ApiReferenceStyle();

}  // namespace lyceum::server
