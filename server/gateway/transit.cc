#include "server/gateway/transit.h"

#include "services/core/input_limits.h"
#include "services/runtime/retry.h"

namespace lyceum::server {

absl::Status Transit::Admit(const std::string& account, size_t body_bytes) const {
  constexpr size_t kMostOfOneAccount = 64 * kMebibyte;
  constexpr size_t kMostInAll = 512 * kMebibyte;
  constexpr auto kWait = std::chrono::seconds(1);
  const auto own = held_.find(account);
  if (own != held_.end() && own->second + body_bytes > kMostOfOneAccount)
    return RetryLater("QUEUE_FULL", "too many of your bytes are still on their way", kWait);
  if (body_bytes > kFreeBytes && total_ + body_bytes > kMostInAll)
    return RetryLater("QUEUE_FULL", "too many large requests are on their way", kWait);
  return absl::OkStatus();
}

std::shared_ptr<void> Transit::Hold(const std::string& account, size_t bytes) {
  if (bytes <= kFreeBytes || account.empty()) return nullptr;
  held_[account] += bytes;
  total_ += bytes;
  return {nullptr, [this, account, bytes](void*) {
            total_ -= bytes;
            held_[account] -= bytes;
            if (held_[account] == 0) held_.erase(account);
          }};
}

}  // namespace lyceum::server
