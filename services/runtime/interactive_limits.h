// What work may take that shares the server's process.
#pragma once

#include "services/core/input_limits.h"
#include "services/runtime/registry.h"

namespace lyceum {

inline constexpr uint64_t kInteractiveBytes = 128 * kMebibyte;

// For work that starts now.
inline Context::Options InteractiveLimits(const std::atomic<bool>* cancelled = nullptr) {
  return {.deadline = Clock::now() + Seconds(kInteractiveSeconds),
          .memory_bytes = kInteractiveBytes,
          .cancelled = cancelled};
}

}  // namespace lyceum
