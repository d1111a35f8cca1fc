#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "server/store/database.h"
#include "services/runtime/registry.h"

namespace lyceum::server {

struct Caller {
  std::string name;
  Role role = Role::kMetrics;
};

absl::Status CheckRole(const Caller& caller, Role least_role);

// Who holds which token. Only hashes are stored. Safe for several threads.
class Tokens {
 public:
  // Makes the admin and the metrics token if they do not exist, or anew with `reset`, and writes
  // each to its file in `data_dir`.
  static absl::StatusOr<Tokens> Load(Database& database, const std::filesystem::path& data_dir,
                                     bool reset);

  // Takes the value of an Authorization header.
  absl::StatusOr<Caller> Authorize(std::string_view authorization, Role least_role) const;

 private:
  absl::flat_hash_map<std::string, Caller> callers_;  // By hash.
};

}  // namespace lyceum::server
