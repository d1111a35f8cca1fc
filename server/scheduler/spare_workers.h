#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "services/runtime/worker_process.h"

namespace lyceum::server {

// Worker processes that were started ahead of their jobs, so that a job does not wait for one to
// load. A worker dies with the thread that started it: call this only from lasting threads.
class SpareWorkers {
 public:
  explicit SpareWorkers(size_t count) : count_(count) {}

  absl::Status Refill();
  // Starts one if there is no spare.
  absl::StatusOr<std::unique_ptr<WorkerProcess>> Take();

 private:
  const std::filesystem::path program_ = WorkerProcess::DefaultProgram();
  size_t count_;
  std::mutex mutex_;
  std::deque<std::unique_ptr<WorkerProcess>> spares_;
  size_t starting_ = 0;
};

}  // namespace lyceum::server
