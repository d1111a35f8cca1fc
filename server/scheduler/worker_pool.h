#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include "server/scheduler/lane.h"
#include "services/runtime/worker_forker.h"

namespace lyceum::server {

// The heavy lane and its worker processes, which calls and durable jobs share. Workers are started
// ahead of their work, so that it does not wait for one to load.
class WorkerPool {
 public:
  WorkerPool(const Lane::Options& options, LaneMetrics metrics);

  // A worker dies with the thread that started it, so that must be a lasting one.
  absl::Status Start();

  Lane& lane() { return lane_; }
  // For the lane's tasks. The request's sources have been filled in.
  absl::Status Run(const Message& request, Message& reply, WorkerProcess::RunOptions options);

  // From then on work is stopped, and answers with what it has.
  void CloseAt(Clock::time_point time) { closing_time_ = time; }
  bool is_closing() const { return closing_time_.load() != Clock::time_point::max(); }
  bool has_closed() const { return Clock::now() >= closing_time_.load(); }

  // The version, and the start of the worker program's SHA-256.
  const std::string& build() const { return build_; }

 private:
  absl::Status Refill();
  absl::StatusOr<std::unique_ptr<WorkerProcess>> Take();

  WorkerForker forker_{WorkerProcess::DefaultProgram()};
  std::string build_;
  std::atomic<Clock::time_point> closing_time_ = Clock::time_point::max();
  std::mutex mutex_;
  std::deque<std::unique_ptr<WorkerProcess>> spares_;
  size_t starting_ = 0;
  Lane lane_;
};

}  // namespace lyceum::server
