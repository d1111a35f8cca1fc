#include "services/runtime/retry.h"

#include <fmt/core.h>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"

namespace lyceum {
namespace {

std::string InWords(std::chrono::milliseconds wait) {
  if (wait < std::chrono::seconds(1)) return fmt::format("{} ms", wait.count());
  if (wait <= std::chrono::minutes(2))
    return fmt::format("{} s", std::chrono::ceil<std::chrono::seconds>(wait).count());
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait).count();
  return minutes < 60 ? fmt::format("{} min", minutes)
                      : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace

absl::Status RetryLater(std::string_view reason, std::string_view message,
                        std::chrono::milliseconds wait) {
  absl::Status status = Error(absl::StatusCode::kResourceExhausted, reason,
                              fmt::format("{}; try again in {}", message, InWords(wait)));
  SetRetryWait(status, std::to_string(wait.count()));
  return status;
}

void SetRetryWait(absl::Status& status, std::string_view milliseconds) {
  status.SetPayload(kRetryTrailer, absl::Cord(std::string(milliseconds)));
}

std::optional<std::chrono::milliseconds> RetryWaitOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kRetryTrailer);
  uint32_t milliseconds = 0;
  if (!payload || !absl::SimpleAtoi(std::string(*payload), &milliseconds)) return std::nullopt;
  return std::chrono::milliseconds(milliseconds);
}

}  // namespace lyceum
