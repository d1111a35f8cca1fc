#include "server/scheduler/worker_pool.h"

#include <fmt/core.h>

#include "services/core/files.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

Lane::Options Calling(Lane::Options options, std::function<void()> after_task) {
  options.after_task = std::move(after_task);
  return options;
}

}  // namespace

// If no spare can be started, the next task tries again, and reports it.
WorkerPool::WorkerPool(const Lane::Options& options, LaneMetrics metrics)
    : lane_(Calling(options, [this] { Refill().IgnoreError(); }), metrics) {}

absl::Status WorkerPool::Start() {
  LYCEUM_ASSIGN_OR_RETURN(const std::string program,
                          ReadFile(WorkerProcess::DefaultProgram(), SIZE_MAX));
  build_ = fmt::format("{}+{:.12}", LYCEUM_VERSION, Sha256(program));
  return Refill();
}

absl::Status WorkerPool::Run(const Message& request, Message& reply,
                             WorkerProcess::RunOptions options) {
  LYCEUM_ASSIGN_OR_RETURN(const std::unique_ptr<WorkerProcess> worker, Take());
  options.low_priority = true;
  options.is_cancelled = [this, is_cancelled = std::move(options.is_cancelled)] {
    return is_cancelled() || has_closed();
  };
  return worker->Run(request, reply, options);
}

absl::Status WorkerPool::Refill() {
  std::unique_lock lock(mutex_);
  while (spares_.size() + starting_ < lane_.options().threads) {
    ++starting_;
    lock.unlock();
    auto started = forker_.Fork();
    lock.lock();
    --starting_;
    LYCEUM_RETURN_IF_ERROR(started.status());
    spares_.push_back(*std::move(started));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<WorkerProcess>> WorkerPool::Take() {
  for (const std::lock_guard lock(mutex_); !spares_.empty();) {
    std::unique_ptr<WorkerProcess> spare = std::move(spares_.front());
    spares_.pop_front();
    if (!spare->HasExited()) return spare;
  }
  return forker_.Fork();
}

}  // namespace lyceum::server
