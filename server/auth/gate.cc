#include "server/auth/gate.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "services/core/jagged_array.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

absl::Status KeyLimited(const std::string& message) {
  return Error(absl::StatusCode::kPermissionDenied, "KEY_LIMITED", message);
}

absl::Status CheckScope(const v1::Key& key, const MethodDescriptor& method) {
  if (method.service()->name() != key.service())
    return KeyLimited(fmt::format("this key is for {} alone", key.service()));
  // A stream counts as its unary twin.
  if (key.methods().empty() ||
      Contains(key.methods(), UnaryMethodTaking(*method.input_type()).name()))
    return absl::OkStatus();
  return KeyLimited(fmt::format("this key is for {} alone", fmt::join(key.methods(), ", ")));
}

}  // namespace

absl::Status CheckRole(const Caller& caller, v1::Role least_role) {
  if (caller.role >= least_role) return absl::OkStatus();
  return Error(
      absl::StatusCode::kPermissionDenied, "ROLE_TOO_LOW",
      fmt::format("this call takes the role {}",
                  absl::AsciiStrToLower(absl::StripPrefix(v1::Role_Name(least_role), "ROLE_"))));
}

absl::Status CheckKeyRequest(Message& request) {
  const MessagePtr reply = NewMessage(*UnaryMethodTaking(*request.GetDescriptor()).output_type());
  if (FieldOfType(*reply, v1::Artifact::descriptor()) != nullptr)
    return KeyLimited("a key cannot store anything");
  for (const v1::Source* source : SourcesOf(request)) {
    if (source->has_stored() || source->has_sha256())
      return KeyLimited("a key cannot use stored files; send the file itself");
  }
  return absl::OkStatus();
}

double WorkerCpuSeconds(Message& reply, const v1::RunOptions& limits, Clock::time_point start) {
  const auto* const usage = PresentPart<v1::Usage>(reply);
  const bool is_reported = usage != nullptr && usage->cpu_seconds() > 0;
  return limits.threads() * (is_reported
                                 ? usage->cpu_seconds()
                                 : std::min(SecondsSince(start), limits.time_limit_seconds()));
}

absl::StatusOr<Caller> Gate::Authorize(std::string_view authorization,
                                       const MethodDescriptor& method, v1::Role least_role) const {
  if (least_role == kAnyone) return Caller();
  LYCEUM_ASSIGN_OR_RETURN(Caller caller, accounts_.Authenticate(authorization));
  if (caller.key != nullptr) LYCEUM_RETURN_IF_ERROR(CheckScope(*caller.key, method));
  LYCEUM_RETURN_IF_ERROR(CheckRole(caller, least_role));
  return caller;
}

absl::Status Gate::CountCall(const Caller& caller) {
  if (caller.name.empty()) return absl::OkStatus();
  const std::string bucket = caller.account();
  if (caller.key != nullptr) {
    LYCEUM_RETURN_IF_ERROR(
        rates_.Take(bucket + caller.key->name(), caller.key->requests_per_second()));
  }
  if (caller.requests_per_second > 0)
    LYCEUM_RETURN_IF_ERROR(rates_.Take(bucket, caller.requests_per_second));
  meter_.Record(caller.name, {.calls = 1});
  return absl::OkStatus();
}

absl::Status Gate::AdmitWork(const std::string& user, const MethodDescriptor& method) const {
  LYCEUM_ASSIGN_OR_RETURN(const auto account, accounts_.ActiveUser(user));
  const std::string& service = method.service()->name();
  if (account->role() == v1::ROLE_STUDENT &&
      Contains(accounts_.settings()->services_off(), service)) {
    return Error(absl::StatusCode::kPermissionDenied, "SERVICE_OFF",
                 fmt::format("the staff have switched {} off for students", service));
  }
  const v1::Quotas& quotas = account->quotas();
  if (!quotas.has_cpu_seconds_per_day() ||
      meter_.CpuSecondsToday(user) < quotas.cpu_seconds_per_day())
    return absl::OkStatus();
  return RetryLater("CPU_QUOTA",
                    fmt::format("today's {} CPU seconds are spent", quotas.cpu_seconds_per_day()),
                    Meter::TimeLeftToday());
}

}  // namespace lyceum::server
