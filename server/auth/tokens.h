// Tokens in the store, which has only their hashes. A user has at most one of their own, whose
// label is empty; the others are keys.
#pragma once

#include <filesystem>
#include <string>

#include "server/store/database.h"

namespace lyceum::server {

// Makes the admin and the metrics token if they do not exist, or anew with `reset`, and writes each
// to its file in `data_dir`.
absl::Status IssueFirstTokens(Database& database, const std::filesystem::path& data_dir,
                              bool reset);

// In place of the one that the user has.
absl::Status SetToken(Transaction& transaction, const std::string& user, const std::string& sha256);

}  // namespace lyceum::server
