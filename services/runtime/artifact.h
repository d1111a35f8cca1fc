// Files that requests make, on their way into a server's store.
#pragma once

#include <string>

#include "lyceum/v1/common.pb.h"
#include "services/core/errors.h"

namespace lyceum {

absl::Status CheckStoredName(const std::string& name);

// `name` may be empty. A file that could not be read back as a source is refused.
absl::StatusOr<v1::Artifact> MakeArtifact(std::string bytes, const std::string& name);

}  // namespace lyceum
