// This server's copy of the users, their tokens and the settings, so that no call waits for the
// store to learn who makes it. Safe for several threads.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "lyceum/v1/admin.pb.h"
#include "server/store/database.h"
#include "server/store/tallies.h"

namespace lyceum::server {

// What a change to any of them announces.
inline constexpr const char* kAccountsNews = "accounts";

// The least role of a method that needs no token. Its caller has no name.
inline constexpr v1::Role kAnyone = v1::ROLE_UNSPECIFIED;

struct Caller {
  std::string name;
  v1::Role role = v1::ROLE_UNSPECIFIED;
  uint32_t requests_per_second = 0;    // Zero if they have no such quota.
  std::shared_ptr<const v1::Key> key;  // Null for their own token.
  std::string token_sha256;
  std::string session_sha256;  // Empty unless a session stands for that token.

  // A key may be public, so what is counted for keys is counted apart from their owner.
  std::string account() const { return key == nullptr ? name : name + ' '; }
};

class Accounts {
 public:
  // It knows nobody until the first `Reload`.
  explicit Accounts(Database& database);

  absl::Status Reload();
  // As `Database::WriteAndGet`. The change holds on this server when it returns, and on the others
  // a moment later.
  template <typename Function>
  auto Change(Function function) {
    auto result = database_.WriteAndGet([&](Transaction& transaction) {
      auto made = function(transaction);
      if (made.ok()) transaction.Announce(kAccountsNews);
      return made;
    });
    if (result.ok()) Reload().IgnoreError();  // The thread tries again.
    return result;
  }

  // Takes the value of an Authorization header.
  absl::StatusOr<Caller> Authenticate(std::string_view authorization) const;
  // With the quotas in force. An error if they are disabled or gone.
  absl::StatusOr<std::shared_ptr<const v1::User>> ActiveUser(const std::string& name) const;
  // The most that a user may hold in the store. One who is gone may hold nothing.
  Tally MostHeldBy(const std::string& name) const;
  std::shared_ptr<const v1::Settings> settings() const;

 private:
  struct Snapshot;

  std::shared_ptr<const Snapshot> snapshot() const;
  void KeepCurrent(const std::stop_token& stop);

  Database& database_;
  std::mutex reloading_;  // So that an older reading never replaces a newer one.
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::shared_ptr<const Snapshot> snapshot_;
  bool is_stale_ = false;
  std::shared_ptr<void> subscription_;
  std::jthread thread_;
};

}  // namespace lyceum::server
