#pragma once

#include "clients/cli/connection.h"

namespace lyceum::cli {

// Checks the address and fills in a missing token. The token in the data directory is used only
// for the address recorded beside it, and only while that server runs. Refuses to send a token
// beyond loopback without TLS, unless told to.
absl::StatusOr<ServerOptions> ResolveCredentials(ServerOptions options);

}  // namespace lyceum::cli
