#include "server/auth/users.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/text.h"

#define LYCEUM_SELECT_USERS                                            \
  "SELECT name, full_name, role, disabled, was_issued_token, quotas, " \
  "EXISTS (SELECT 1 FROM tokens WHERE owner = name AND label = '') FROM users "

namespace lyceum::server {
namespace {

v1::User ToUser(const Row& row) {
  v1::User user;
  user.set_name(row.text(0));
  user.set_full_name(row.text(1));
  user.set_role(static_cast<v1::Role>(row.number(2)));
  user.set_disabled(row.number(3) != 0);
  user.set_was_issued_token(row.number(4) != 0);
  user.mutable_own_quotas()->ParseFromString(row.text(5));
  user.set_has_token(row.number(6) != 0);
  return user;
}

}  // namespace

bool IsBuiltIn(const std::string& user) { return user == "admin" || user == "metrics"; }

absl::StatusOr<std::string> NewUserName(std::string_view text) {
  constexpr size_t kMostBytes = 100;
  std::string name = absl::AsciiStrToLower(std::string(text));
  const auto is_allowed = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("._@+-'").find(c) != std::string_view::npos;
  };
  if (name.empty() || name.size() > kMostBytes || !absl::ascii_isalnum(name.front()) ||
      !std::ranges::all_of(name, is_allowed)) {
    return BadInput("INVALID_NAME",
                    fmt::format("'{}' cannot be a user name, which is up to {} of a-z, 0-9 and "
                                "._@+-' and starts with a letter or digit",
                                Abbreviate(text, 60), kMostBytes));
  }
  if (!IsBuiltIn(name)) return name;
  return BadInput("INVALID_NAME", fmt::format("the name '{}' is the server's own", name));
}

absl::StatusOr<v1::User> ReadUser(Sql& sql, const std::string& name) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows, sql.Query(LYCEUM_SELECT_USERS "WHERE name = $1",
                                                     {absl::AsciiStrToLower(Printable(name))}));
  if (!rows.empty()) return ToUser(rows.front());
  return Error(absl::StatusCode::kNotFound, "USER_NOT_FOUND",
               fmt::format("there is no user '{}'", Abbreviate(name, 100)));
}

absl::StatusOr<std::vector<v1::User>> ReadUsers(Sql& sql) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows, sql.Query(LYCEUM_SELECT_USERS));
  std::vector<v1::User> users(rows.size());
  std::ranges::transform(rows, users.begin(), ToUser);
  std::ranges::sort(users, {}, &v1::User::name);  // The stores collate differently.
  return users;
}

absl::Status WriteUser(Transaction& transaction, const v1::User& user) {
  return transaction.Execute(
      "INSERT INTO users VALUES ($1, $2, $3, $4, 0, $5) ON CONFLICT (name) DO UPDATE SET "
      "full_name = $2, role = $3, disabled = $4, quotas = $5",
      {user.name(), user.full_name(), user.role(), user.disabled(),
       Bytes{user.own_quotas().SerializeAsString()}});
}

absl::StatusOr<v1::Settings> ReadSettings(Sql& sql) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows, sql.Query("SELECT record FROM settings"));
  v1::Settings settings;
  if (!rows.empty()) settings.ParseFromString(rows.front().text(0));
  return settings;
}

absl::Status WriteSettings(Transaction& transaction, const v1::Settings& settings) {
  return transaction.Execute(
      "INSERT INTO settings VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET record = $1",
      {Bytes{settings.SerializeAsString()}});
}

v1::Quotas QuotasInForce(v1::Role role, const v1::Settings& settings, const v1::Quotas& own) {
  v1::Quotas quotas;
  if (role == v1::ROLE_STUDENT || role == v1::ROLE_STAFF) {
    const bool is_staff = role == v1::ROLE_STAFF;
    quotas.set_cpu_seconds_per_day(is_staff ? 360'000 : 3600);
    quotas.set_queued_jobs(is_staff ? 20'000 : 200);
    quotas.set_storage_mb(is_staff ? 4096 : 100);
    quotas.set_requests_per_second(is_staff ? 1000 : 50);
    quotas.MergeFrom(is_staff ? settings.staff_quotas() : settings.student_quotas());
  }
  quotas.MergeFrom(own);
  return quotas;
}

}  // namespace lyceum::server
