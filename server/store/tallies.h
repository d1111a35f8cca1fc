// How much each owner, and the whole store, holds.
#pragma once

#include <cstdint>
#include <string>

#include "server/store/backend.h"

namespace lyceum::server {

// The owner whose tally is that of the whole store. Contents that owners share count once there.
inline constexpr const char* kWholeStore = "";

struct Tally {
  int64_t unfinished_jobs = 0;
  int64_t stored_bytes = 0;
};

absl::StatusOr<Tally> TallyOf(Sql& sql, const std::string& owner);
absl::Status AddToTally(Transaction& transaction, const std::string& owner, Tally change);

// Decides whether the store takes in more.
class Capacity {
 public:
  // The most that an owner may hold. It must not wait for the store.
  using Quota = std::function<Tally(const std::string& owner)>;

  Capacity(const Backend& backend, uint64_t most_bytes, Quota quota = nullptr)
      : backend_(backend), most_bytes_(most_bytes), quota_(std::move(quota)) {}

  // For new work. It leaves room on the disk for the results of the work that was taken on.
  absl::Status Admit(Sql& sql, const std::string& owner, Tally more) const;

 private:
  const Backend& backend_;
  uint64_t most_bytes_;
  Quota quota_;
};

}  // namespace lyceum::server
