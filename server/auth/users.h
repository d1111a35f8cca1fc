// Users and the lab's settings in the store.
#pragma once

#include <string>
#include <vector>

#include "lyceum/v1/admin.pb.h"
#include "server/store/sql.h"

namespace lyceum::server {

// The name in lower case. Refuses what cannot be a name, and those that the server keeps for
// itself.
absl::StatusOr<std::string> NewUserName(std::string_view text);
bool IsBuiltIn(const std::string& user);

// These leave out the quotas in force.
absl::StatusOr<v1::User> ReadUser(Sql& sql, const std::string& name);
// By name.
absl::StatusOr<std::vector<v1::User>> ReadUsers(Sql& sql);
// Adds the user, or changes them. Their tokens stay as they are.
absl::Status WriteUser(Transaction& transaction, const v1::User& user);

// With only the quotas that were set.
absl::StatusOr<v1::Settings> ReadSettings(Sql& sql);
absl::Status WriteSettings(Transaction& transaction, const v1::Settings& settings);

// The role's defaults, then what is set for the role, then `own`.
v1::Quotas QuotasInForce(v1::Role role, const v1::Settings& settings, const v1::Quotas& own = {});

}  // namespace lyceum::server
