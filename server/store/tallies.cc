#include "server/store/tallies.h"

#include "services/core/input_limits.h"

namespace lyceum::server {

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

absl::Status Capacity::Admit(Sql& sql, const std::string& /*owner*/, Tally more) const {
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
