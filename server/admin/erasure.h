// Removes much from the store in short transactions, so that other writers get their turns.
#pragma once

#include <string>

#include "server/store/database.h"

namespace lyceum::server {

// One batch of the jobs that ended more than `days` ago.
absl::Status EraseSomeOldJobs(Database& database, double days);

// The same for the jobs of PDDL tools, which are kept for a short time.
absl::Status EraseSomeOldToolJobs(Database& database);

// All the jobs, names, blobs and uploads of a user who can add no more.
absl::Status EraseDataOf(Database& database, const std::string& owner);

}  // namespace lyceum::server
