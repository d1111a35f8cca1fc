// A status as a job or a list of refusals holds it.
#pragma once

#include "lyceum/v1/jobs.pb.h"
#include "services/runtime/retry.h"

namespace lyceum {

inline v1::JobError ToJobError(const absl::Status& status) {
  v1::JobError error;
  error.set_code(status.raw_code());
  error.set_reason(ReasonOf(status));
  error.set_message(MessageOf(status));
  if (const auto wait = RetryWaitOf(status)) error.set_retry_after_ms(wait->count());
  return error;
}

inline absl::Status FromJobError(const v1::JobError& error) {
  return Error(static_cast<absl::StatusCode>(error.code()), error.reason(), error.message());
}

}  // namespace lyceum
