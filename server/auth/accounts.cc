#include "server/auth/accounts.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "server/auth/users.h"
#include "services/core/input_limits.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

absl::Status Disabled() {
  return Error(absl::StatusCode::kPermissionDenied, "USER_DISABLED",
               "this account has been disabled");
}

}  // namespace

struct Accounts::Snapshot {
  struct Token {
    std::string owner;
    std::shared_ptr<const v1::Key> key;
  };

  v1::Settings settings;
  absl::flat_hash_map<std::string, v1::User> users;
  absl::flat_hash_map<std::string, Token> tokens;          // By hash.
  absl::flat_hash_map<std::string, std::string> sessions;  // The hash of each one's token.
};

Accounts::Accounts(Database& database)
    : database_(database),
      snapshot_(std::make_shared<Snapshot>()),
      subscription_(database.Subscribe([this](const std::string& news) {
        if (!news.empty() && news != kAccountsNews) return;
        const std::lock_guard lock(mutex_);
        is_stale_ = true;
        changed_.notify_one();
      })),
      thread_([this](const std::stop_token& stop) { KeepCurrent(stop); }) {}

void Accounts::KeepCurrent(const std::stop_token& stop) {
  constexpr auto kBackstop = std::chrono::seconds(10);
  constexpr auto kAfterFailure = std::chrono::seconds(1);
  for (auto pause = kBackstop;; pause = Reload().ok() ? kBackstop : kAfterFailure) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop, pause, [&] { return is_stale_; });
    if (stop.stop_requested()) return;
    is_stale_ = false;
  }
}

absl::Status Accounts::Reload() {
  const std::lock_guard one_at_a_time(reloading_);
  auto next = std::make_shared<Snapshot>();
  LYCEUM_ASSIGN_OR_RETURN(next->settings, ReadSettings(database_));
  // Users first: a token that is revoked meanwhile must not get the role that was given after that.
  LYCEUM_ASSIGN_OR_RETURN(std::vector<v1::User> users, ReadUsers(database_));
  for (v1::User& user : users) {
    *user.mutable_quotas() = QuotasInForce(user.role(), next->settings, user.own_quotas());
    next->users[user.name()].Swap(&user);
  }
  LYCEUM_ASSIGN_OR_RETURN(const Rows tokens,
                          database_.Query("SELECT sha256, owner, label, limits FROM tokens"));
  for (const Row& row : tokens) {
    const auto key = row.text(2).empty() ? nullptr : std::make_shared<v1::Key>();
    if (key != nullptr) key->ParseFromString(row.text(3));
    if (next->users.contains(row.text(1))) next->tokens[row.text(0)] = {row.text(1), key};
  }
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows sessions,
      database_.Query("SELECT sha256, token FROM sessions WHERE kind = 1 AND expires_at > $1",
                      {UnixMilliseconds()}));
  for (const Row& row : sessions) next->sessions[row.text(0)] = row.text(1);
  std::shared_ptr<const Snapshot> other = std::move(next);
  const std::lock_guard lock(mutex_);
  snapshot_.swap(other);  // The old one is freed after the lock.
  return absl::OkStatus();
}

std::shared_ptr<const Accounts::Snapshot> Accounts::snapshot() const {
  const std::lock_guard lock(mutex_);
  return snapshot_;
}

std::shared_ptr<const v1::Settings> Accounts::settings() const {
  const auto now = snapshot();
  return {now, &now->settings};
}

absl::StatusOr<Caller> Accounts::Authenticate(std::string_view authorization) const {
  constexpr std::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(std::string(authorization), std::string(kScheme))) {
    return Error(absl::StatusCode::kUnauthenticated, "TOKEN_MISSING",
                 "this server wants a token, sent as 'authorization: Bearer TOKEN'");
  }
  const auto now = snapshot();
  const std::string sha256 = Sha256(authorization.substr(kScheme.size()));
  const auto session = now->sessions.find(sha256);
  const bool is_session = session != now->sessions.end();
  const auto token = now->tokens.find(is_session ? session->second : sha256);
  if (token == now->tokens.end()) {
    return Error(absl::StatusCode::kUnauthenticated, "TOKEN_UNKNOWN",
                 "this server does not know the token");
  }
  const v1::User& user = now->users.at(token->second.owner);
  if (user.disabled()) return Disabled();
  return Caller{user.name(),       user.role(),  user.quotas().requests_per_second(),
                token->second.key, token->first, is_session ? sha256 : ""};
}

absl::StatusOr<std::shared_ptr<const v1::User>> Accounts::ActiveUser(
    const std::string& name) const {
  const auto now = snapshot();
  const auto found = now->users.find(name);
  if (found == now->users.end() || found->second.disabled()) return Disabled();
  return std::shared_ptr<const v1::User>(now, &found->second);
}

Tally Accounts::MostHeldBy(const std::string& name) const {
  const auto now = snapshot();
  const auto found = now->users.find(name);
  if (found == now->users.end()) return {};
  const v1::Quotas& quotas = found->second.quotas();
  const auto bytes = static_cast<int64_t>(quotas.storage_mb() * kMebibyte);
  return {.unfinished_jobs = quotas.has_queued_jobs() ? quotas.queued_jobs() : INT64_MAX,
          .stored_bytes = quotas.has_storage_mb() ? bytes : INT64_MAX};
}

}  // namespace lyceum::server
