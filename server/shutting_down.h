#pragma once

#include "services/core/errors.h"

namespace lyceum::server {

inline absl::Status ShuttingDown() {
  return Error(absl::StatusCode::kUnavailable, "SHUTTING_DOWN",
               "the server is stopping; call again");
}

}  // namespace lyceum::server
