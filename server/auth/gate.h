// Decides who may do what, from memory alone. Safe for several threads.
#pragma once

#include "server/auth/accounts.h"
#include "server/auth/meter.h"
#include "server/auth/rate_limiter.h"
#include "services/runtime/messages.h"

namespace lyceum::server {

absl::Status CheckRole(const Caller& caller, v1::Role least_role);

// A key may be public, so it neither reads nor adds to what its owner has stored.
absl::Status CheckKeyRequest(Message& request);

// What to charge for a run of a worker, for each thread that it was given. One that failed or was
// killed reports nothing, and pays for the time that it took.
double WorkerCpuSeconds(Message& reply, const v1::RunOptions& limits, Clock::time_point start);

class Gate {
 public:
  Gate(const Accounts& accounts, Meter& meter) : accounts_(accounts), meter_(meter) {}

  // By the token's role and, for a key, its service.
  absl::StatusOr<Caller> Authorize(std::string_view authorization, const MethodDescriptor& method,
                                   v1::Role least_role) const;
  // Counts a call, if the caller's rate allows it.
  absl::Status CountCall(const Caller& caller);
  // For an operation, as a call or as a job: when it arrives, and again when it gets a worker.
  absl::Status AdmitWork(const std::string& user, const MethodDescriptor& method) const;

  Meter& meter() { return meter_; }

 private:
  const Accounts& accounts_;
  Meter& meter_;
  RateLimiter rates_;
};

}  // namespace lyceum::server
