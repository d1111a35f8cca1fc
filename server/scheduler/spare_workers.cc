#include "server/scheduler/spare_workers.h"

namespace lyceum::server {

absl::Status SpareWorkers::Refill() {
  std::unique_lock lock(mutex_);
  while (spares_.size() + starting_ < count_) {
    ++starting_;
    lock.unlock();
    auto started = WorkerProcess::Start(program_);
    lock.lock();
    --starting_;
    LYCEUM_RETURN_IF_ERROR(started.status());
    spares_.push_back(*std::move(started));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<WorkerProcess>> SpareWorkers::Take() {
  for (const std::lock_guard lock(mutex_); !spares_.empty();) {
    std::unique_ptr<WorkerProcess> spare = std::move(spares_.front());
    spares_.pop_front();
    if (!spare->HasExited()) return spare;
  }
  return WorkerProcess::Start(program_);
}

}  // namespace lyceum::server
