#include "server/housekeeping.h"

#include "server/admin/erasure.h"
#include "server/log.h"
#include "server/store/blobs.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

namespace {

void LogFailure(std::string_view chore, const absl::Status& status) {
  if (!status.ok()) Log(Level::kError, chore, {{"error", MessageOf(status)}});
}

}  // namespace

void Housekeeping::Tick() {
  constexpr auto kFlushInterval = std::chrono::seconds(5);
  constexpr auto kSweepInterval = std::chrono::minutes(10);
  parts_.backups.DropIdle();
  const absl::StatusOr<Tally> whole = TallyOf(parts_.database, kWholeStore);
  const absl::StatusOr<uint64_t> jobs =
      parts_.database.Number("SELECT CAST(sum(unfinished_jobs) AS BIGINT) FROM tallies");
  parts_.metrics.SetFreeDisk(parts_.database.backend().FreeBytes());
  parts_.metrics.SetStoreUp(whole.ok() && jobs.ok());
  if (!whole.ok() || !jobs.ok()) return;
  parts_.metrics.SetStoreFigures(*jobs, whole->stored_bytes, config_.storage_mb * kMebibyte);
  if (Clock::now() >= next_flush_) {
    next_flush_ = Clock::now() + kFlushInterval;
    LogFailure("use", parts_.meter.Flush());
  }
  if (const auto settings = parts_.accounts.settings(); settings->has_retention_days())
    LogFailure("retention", EraseSomeOldJobs(parts_.database, settings->retention_days()));
  if (Clock::now() < next_sweep_) return;
  next_sweep_ = Clock::now() + kSweepInterval;
  LogFailure("retention", EraseSomeOldToolJobs(parts_.database));
  const absl::Status swept = parts_.database.Write([](Transaction& transaction) {
    return Blobs::Sweep(transaction,
                        std::chrono::system_clock::now() - Blobs::kUnreferencedLifetime);
  });
  LogFailure("sweep", swept);
}

}  // namespace lyceum::server
