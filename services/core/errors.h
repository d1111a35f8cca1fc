// Errors are `absl::Status` values that carry a stable reason, such as "INVALID_PDDL", for
// programs to branch on. The message is for people and may change.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace lyceum {

absl::Status Error(absl::StatusCode code, std::string_view reason, const std::string& message);

inline absl::Status BadInput(std::string_view reason, const std::string& message) {
  return Error(absl::StatusCode::kInvalidArgument, reason, message);
}

// A failed system call: `what`, followed by the text of `errno`.
absl::Status SystemError(const std::string& what);

// Says in which of several items a mistake was, such as "game 3".
absl::Status Within(const std::string& item, const absl::Status& status);

// For use with the standard library: `absl::string_view` is a type of its own in this build.
inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

// The reason given to `Error`, or else the name of the status code.
std::string ReasonOf(const absl::Status& status);

}  // namespace lyceum

#define LYCEUM_RETURN_IF_ERROR(expression)                                  \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define LYCEUM_ASSIGN_OR_RETURN(target, expression) \
  LYCEUM_ASSIGN_THROUGH(LYCEUM_JOIN(result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define LYCEUM_ASSIGN_THROUGH(result, target, expression) \
  auto result = (expression);                             \
  if (!result.ok()) return result.status();               \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define LYCEUM_JOIN(a, b) LYCEUM_JOIN_EXPANDED(a, b)
#define LYCEUM_JOIN_EXPANDED(a, b) a##b
