#include "server/store/tallies.h"

#include <fmt/core.h>

#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

absl::Status CheckQuota(Sql& sql, const std::string& owner, Tally more, Tally most) {
  if (most.unfinished_jobs == INT64_MAX && most.stored_bytes == INT64_MAX) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const Tally held, TallyOf(sql, owner));
  if (held.stored_bytes + more.stored_bytes > most.stored_bytes) {
    return Error(
        absl::StatusCode::kResourceExhausted, "STORAGE_QUOTA",
        fmt::format("this would pass your {} MB of storage; delete jobs or models, or wait "
                    "a day for uploads without a name to go",
                    most.stored_bytes / kMebibyte));
  }
  if (more.unfinished_jobs == 0 || held.unfinished_jobs < most.unfinished_jobs)
    return absl::OkStatus();
  return RetryLater(
      "JOB_QUOTA",
      fmt::format("you may have {} waiting or running", Counted(most.unfinished_jobs, "job")),
      std::chrono::seconds(30));
}

}  // namespace

absl::StatusOr<Tally> TallyOf(Sql& sql, const std::string& owner) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT unfinished_jobs, stored_bytes FROM tallies WHERE owner = $1", {owner}));
  if (rows.empty()) return Tally();
  return Tally{rows.front().cells[0].number, rows.front().cells[1].number};
}

absl::Status AddToTally(Transaction& transaction, const std::string& owner, Tally change) {
  return transaction.Execute(
      "INSERT INTO tallies VALUES ($1, $2, $3) ON CONFLICT (owner) DO UPDATE SET "
      "unfinished_jobs = tallies.unfinished_jobs + $2, stored_bytes = tallies.stored_bytes + $3",
      {owner, change.unfinished_jobs, change.stored_bytes});
}

absl::Status Capacity::Admit(Sql& sql, const std::string& owner, Tally more) const {
  if (quota_) LYCEUM_RETURN_IF_ERROR(CheckQuota(sql, owner, more, quota_(owner)));
  constexpr uint64_t kReserveBytes = 16 * kMebibyte;
  const auto bytes = static_cast<uint64_t>(more.stored_bytes);
  // Bytes are written to the log first, and then to their place.
  if (backend_.FreeBytes() < kReserveBytes + 2 * bytes) return DiskFull();
  LYCEUM_ASSIGN_OR_RETURN(const Tally whole, TallyOf(sql, kWholeStore));
  if (whole.stored_bytes + bytes <= most_bytes_) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted, "STORAGE_FULL",
               "the server has reached its storage limit; delete jobs or models");
}

}  // namespace lyceum::server
