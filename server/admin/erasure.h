// Removes much from the store in short transactions, so that other writers get their turns.
#pragma once

#include <string>

#include "server/store/database.h"

namespace lyceum::server {

// One batch of the jobs that ended more than `days` ago.
absl::Status EraseSomeOldJobs(Database& database, double days);

// All the jobs, names, blobs and uploads of a user who can add no more.
absl::Status EraseDataOf(Database& database, const std::string& owner);

}  // namespace lyceum::server
