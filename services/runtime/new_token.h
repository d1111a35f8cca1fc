#pragma once

#include <string>

#include "services/core/errors.h"

namespace lyceum {

// A secret that nobody can guess.
absl::StatusOr<std::string> NewToken();

}  // namespace lyceum
