#include "server/housekeeping.h"

#include "server/log.h"
#include "server/store/blobs.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

void Housekeeping::Tick() {
  constexpr auto kSweepInterval = std::chrono::minutes(10);
  const absl::StatusOr<Tally> whole = TallyOf(database_, kWholeStore);
  const absl::StatusOr<uint64_t> jobs =
      database_.Number("SELECT CAST(sum(unfinished_jobs) AS BIGINT) FROM tallies");
  metrics_.SetFreeDisk(database_.backend().FreeBytes());
  metrics_.SetStoreUp(whole.ok() && jobs.ok());
  if (!whole.ok() || !jobs.ok()) return;
  metrics_.SetStoreFigures(*jobs, whole->stored_bytes, config_.storage_mb * kMebibyte);
  if (Clock::now() < next_sweep_) return;
  next_sweep_ = Clock::now() + kSweepInterval;
  const absl::Status swept = database_.Write([](Transaction& transaction) {
    return Blobs::Sweep(transaction,
                        std::chrono::system_clock::now() - Blobs::kUnreferencedLifetime);
  });
  if (!swept.ok()) Log(Level::kError, "sweep", {{"error", MessageOf(swept)}});
}

}  // namespace lyceum::server
