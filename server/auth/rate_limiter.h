// The generic cell rate algorithm: each bucket is the time at which it will be full again. Safe for
// several threads.
#pragma once

#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/core/context.h"
#include "services/core/errors.h"

namespace lyceum::server {

class RateLimiter {
 public:
  // So many seconds' worth of requests may come at once.
  static constexpr std::chrono::seconds kBurst{5};

  // A refusal takes nothing from the bucket.
  absl::Status Take(const std::string& bucket, uint32_t per_second,
                    Clock::time_point now = Clock::now());

 private:
  std::mutex mutex_;
  absl::flat_hash_map<std::string, Clock::time_point> full_at_;
  Clock::time_point next_tidying_;
};

}  // namespace lyceum::server
