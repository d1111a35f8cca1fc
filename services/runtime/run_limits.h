#pragma once

#include <cstdint>

#include "services/runtime/messages.h"

namespace lyceum {

// What requests may ask for, on a server or in local mode.
struct LimitPolicy {
  double default_seconds;
  double max_seconds;
  uint64_t default_memory_mb;
  uint64_t max_memory_mb;
  uint32_t max_threads;
};

// The request's RunOptions with defaults filled in. Refuses time or memory beyond the maximum.
absl::StatusOr<v1::RunOptions> ResolveLimits(Message& request, const LimitPolicy& policy);

// Ends work that gets too little of the CPU to reach its limit.
double WallClockBackstop(const v1::RunOptions& limits);

// `wall_seconds` count from now.
Context::Options ContextOptions(const v1::RunOptions& limits, double wall_seconds);

}  // namespace lyceum
