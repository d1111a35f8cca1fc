#include "server/auth/rate_limiter.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/runtime/retry.h"

namespace lyceum::server {

absl::Status RateLimiter::Take(const std::string& bucket, uint32_t per_second,
                               Clock::time_point now) {
  const Clock::duration interval =
      Clock::duration(std::chrono::seconds(1)) / std::max(per_second, 1U);
  std::unique_lock lock(mutex_);
  if (now >= next_tidying_) {
    absl::erase_if(full_at_, [&](const auto& entry) { return entry.second <= now; });
    next_tidying_ = now + std::chrono::minutes(1);
  }
  Clock::time_point& full_at = full_at_[bucket];
  const Clock::time_point after = std::max(full_at, now) + interval;
  if (after <= now + kBurst) {
    full_at = after;
    return absl::OkStatus();
  }
  lock.unlock();
  return RetryLater("RATE_LIMITED",
                    fmt::format("the limit is {} a second", Counted(per_second, "request")),
                    std::chrono::ceil<std::chrono::milliseconds>(after - now - kBurst));
}

}  // namespace lyceum::server
