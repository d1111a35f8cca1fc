#include "services/core/errors.h"

#include <cerrno>
#include <system_error>

#include "absl/strings/cord.h"

namespace lyceum {
namespace {

constexpr const char* kReasonPayload = "lyceum/reason";

}  // namespace

absl::Status Error(absl::StatusCode code, std::string_view reason, const std::string& message) {
  absl::Status status(code, message);
  status.SetPayload(kReasonPayload, absl::Cord(std::string(reason)));
  return status;
}

absl::Status SystemError(const std::string& what) {
  return Error(absl::StatusCode::kInternal, "SYSTEM_ERROR",
               what + ": " + std::generic_category().message(errno));
}

absl::Status Within(const std::string& item, const absl::Status& status) {
  return status.ok() ? status
                     : Error(status.code(), ReasonOf(status), item + ": " + MessageOf(status));
}

std::string ReasonOf(const absl::Status& status) {
  const auto reason = status.GetPayload(kReasonPayload);
  return reason ? std::string(*reason) : absl::StatusCodeToString(status.code());
}

}  // namespace lyceum
