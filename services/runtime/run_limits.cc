#include "services/runtime/run_limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "services/core/input_limits.h"

namespace lyceum {

absl::StatusOr<v1::RunOptions> ResolveLimits(Message& request, const LimitPolicy& policy) {
  const v1::RunOptions* const asked = MutablePart<v1::RunOptions>(request);
  v1::RunOptions limits = asked == nullptr ? v1::RunOptions() : *asked;
  const double seconds = limits.time_limit_seconds();
  if (std::isnan(seconds) || seconds < 0 || seconds > policy.max_seconds) {
    return BadInput("INVALID_LIMIT",
                    fmt::format("the time limit must be between 0 and {} seconds, not {}",
                                policy.max_seconds, seconds));
  }
  if (limits.memory_limit_mb() > policy.max_memory_mb) {
    return BadInput("INVALID_LIMIT", fmt::format("the memory limit must be at most {} MB, not {}",
                                                 policy.max_memory_mb, limits.memory_limit_mb()));
  }
  if (seconds == 0)
    limits.set_time_limit_seconds(std::min(policy.default_seconds, policy.max_seconds));
  if (limits.memory_limit_mb() == 0) {
    limits.set_memory_limit_mb(std::min(policy.default_memory_mb, policy.max_memory_mb));
  }
  limits.set_threads(std::clamp(limits.threads(), 1U, policy.max_threads));
  return limits;
}

double WallClockBackstop(const v1::RunOptions& limits) {
  return 4 * limits.time_limit_seconds() + 10;
}

Context::Options ContextOptions(const v1::RunOptions& limits, double wall_seconds) {
  Context::Options options{.deadline = Clock::now() + Seconds(wall_seconds),
                           .cpu_seconds = limits.time_limit_seconds(),
                           .memory_bytes = limits.memory_limit_mb() * kMebibyte,
                           .threads = limits.threads(),
                           .trace = limits.trace()};
  if (limits.work_limit() > 0) options.work = limits.work_limit();
  if (limits.has_seed()) options.seed = limits.seed();
  return options;
}

}  // namespace lyceum
