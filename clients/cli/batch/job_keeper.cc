#include "clients/cli/batch/job_keeper.h"

#include <mutex>

#include "services/core/parallel.h"

namespace lyceum::cli::batch {

absl::Status ForEachAtOnce(size_t count, size_t threads,
                           const std::function<absl::Status(size_t)>& work) {
  std::mutex mutex;
  absl::Status status;
  std::atomic<bool> has_failed = false;
  Context context({.threads = static_cast<uint32_t>(threads)});
  ParallelFor(count, context, [&](size_t item, Context& /*unlimited*/) {
    const absl::Status own = has_failed ? absl::OkStatus() : work(item);
    if (own.ok()) return;
    has_failed = true;
    const std::lock_guard lock(mutex);
    status.Update(own);
  });
  return status;
}

}  // namespace lyceum::cli::batch
