#pragma once

#include "clients/cli/connection.h"

namespace lyceum::cli {

// As `ConnectLocally`, with cheaper calls that any thread may make. The workers die with the thread
// that calls this.
absl::StatusOr<std::unique_ptr<Connection>> ConnectLocallyForManyCalls();

}  // namespace lyceum::cli
