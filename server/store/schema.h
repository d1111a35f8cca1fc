#pragma once

#include "server/store/backend.h"

namespace lyceum::server {

// Brings the schema up to `version`, or to the newest, in one transaction.
absl::Status Migrate(Backend& backend, uint64_t version = UINT64_MAX);

}  // namespace lyceum::server
