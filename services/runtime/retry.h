// Refusals that time will cure say when to try again, both to people and to programs.
#pragma once

#include <chrono>
#include <optional>

#include "services/core/errors.h"

namespace lyceum {

// The trailer that holds the wait, in milliseconds.
inline constexpr const char* kRetryTrailer = "lyceum-retry-after-ms";

// RESOURCE_EXHAUSTED, with the wait added to the message.
absl::Status RetryLater(std::string_view reason, std::string_view message,
                        std::chrono::milliseconds wait);

void SetRetryWait(absl::Status& status, std::string_view milliseconds);
std::optional<std::chrono::milliseconds> RetryWaitOf(const absl::Status& status);

}  // namespace lyceum
