// Threads that share jobs, some of well under a millisecond. They wait by polling, because waking a
// sleeping thread takes about as long as such a job.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace lyceum::learning {

class Team {
 public:
  // `size` counts the calling thread.
  explicit Team(size_t size);

  size_t size() const { return shares_.size(); }
  // Calls `job`, which must not throw, for each share from 0 to `size()` - 1, and waits for all.
  // A share goes to the same thread each time, unless the system has set that thread aside.
  void Run(absl::FunctionRef<void(size_t)> job);

 private:
  // Each has a cache line to itself.
  struct alignas(64) Share {
    std::atomic<bool> is_offered = false;
    std::atomic<bool> is_done = false;
  };

  bool TryToTake(size_t share);

  const absl::FunctionRef<void(size_t)>* job_ = nullptr;
  std::vector<Share> shares_;
  std::vector<std::jthread> helpers_;
};

}  // namespace lyceum::learning
