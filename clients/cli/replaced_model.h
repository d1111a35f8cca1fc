#pragma once

#include <string>

#include "services/core/model_kinds.h"

namespace lyceum::cli {

// Refuses a path that holds a model of another kind. `WriteOutputFile` does so too, but only after
// the work.
absl::Status CheckMayReplace(const std::string& path, ModelKind coming);

}  // namespace lyceum::cli
