// The user's own account and keys.
#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "clients/cli/accounts.h"
#include "services/core/input_limits.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

absl::StatusOr<ExitStatus> WhoAmI(const Arguments& /*arguments*/, Session& session) {
  v1::WhoAmIRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto reply, Ask<v1::WhoAmIResponse>(request, session));
  const auto print = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) session.PrintLine(fmt::format("{:8} {}", name, value));
  };
  print("user", reply.user().name());
  print("name", reply.user().full_name());
  print("role", RoleName(reply.user().role()));
  print("quotas", InWords(reply.user().quotas()));
  print("in use", fmt::format("{:.1f} CPU seconds today, {}, {:.1f} MB", reply.cpu_seconds_today(),
                              Counted(reply.queued_jobs(), "queued job"),
                              static_cast<double>(reply.stored_bytes()) / kMebibyte));
  print("off", fmt::format("{}", fmt::join(reply.services_off(), ", ")));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> CreateKey(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t rate, ReadNumber<uint32_t>(arguments, "--rate"));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t seconds, ReadNumber<uint32_t>(arguments, "--seconds"));
  v1::CreateKeyRequest request;
  v1::Key& key = *request.mutable_key();
  key.set_name(Printable(arguments.Get("NAME")));
  key.set_service(Printable(arguments.Get("--service")));
  for (const std::string& method : arguments.All("--method")) key.add_methods(Printable(method));
  key.set_requests_per_second(rate);
  key.set_time_limit_seconds(seconds);
  LYCEUM_ASSIGN_OR_RETURN(const auto reply, Ask<v1::CreateKeyResponse>(request, session));
  session.PrintLine(reply.token());
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> ListKeys(const Arguments& /*arguments*/, Session& session) {
  v1::ListKeysRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto reply, Ask<v1::ListKeysResponse>(request, session));
  for (const v1::Key& key : reply.keys()) {
    session.PrintLine(fmt::format("{}\t{}{}{}\t{} a second\t{} s a call", key.name(), key.service(),
                                  key.methods().empty() ? "" : ": ", fmt::join(key.methods(), ", "),
                                  key.requests_per_second(), key.time_limit_seconds()));
  }
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> RevokeKey(const Arguments& arguments, Session& session) {
  v1::RevokeKeyRequest request;
  request.set_name(Printable(arguments.Get("NAME")));
  LYCEUM_ASSIGN_OR_RETURN(const auto key, Ask<v1::Key>(request, session));
  session.PrintLine("revoked " + key.name());
  return ExitStatus::kAnswered;
}

}  // namespace

Command ServerCommand(const std::string& name, std::string summary, const std::string& example,
                      std::vector<Parameter> parameters, decltype(Command::run) run) {
  return {.name = name,
          .summary = std::move(summary),
          .example = fmt::format("lyceum {}{}{} --server localhost:50051", name,
                                 example.empty() ? "" : " ", example),
          .needs = run == nullptr ? Command::Needs::kNothing : Command::Needs::kConnection,
          .parameters = std::move(parameters),
          .run = run};
}

std::string RoleName(v1::Role role) {
  const std::string& name = v1::Role_Name(role);
  return absl::AsciiStrToLower(name.substr(name.find('_') + 1));
}

absl::StatusOr<v1::Role> ParseRole(const std::string& text) {
  for (const v1::Role role : {v1::ROLE_STUDENT, v1::ROLE_STAFF, v1::ROLE_ADMIN}) {
    if (text.empty() || absl::AsciiStrToLower(text) == RoleName(role)) return role;
  }
  return BadInput("USAGE",
                  fmt::format("a role is student, staff or admin, not '{}'", Abbreviate(text, 40)));
}

std::string InWords(const v1::Quotas& quotas) {
  std::vector<std::string> parts;
  if (quotas.has_cpu_seconds_per_day())
    parts.push_back(Counted(quotas.cpu_seconds_per_day(), "CPU second") + " a day");
  if (quotas.has_queued_jobs()) parts.push_back(Counted(quotas.queued_jobs(), "queued job"));
  if (quotas.has_storage_mb()) parts.push_back(fmt::format("{} MB", quotas.storage_mb()));
  if (quotas.has_requests_per_second())
    parts.push_back(Counted(quotas.requests_per_second(), "request") + " a second");
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<Command> AccountCommands() {
  const Parameter name{"NAME", "NAME", "What you call the key", kRequired};
  return {ServerCommand("whoami", "Show your role, quotas and use on a server", "", {}, WhoAmI),
          WebCommand(),
          ServerCommand("key", "Manage tokens that can call only one service", "list", {}, nullptr),
          ServerCommand(
              "key create", "Make a key, and print it", "arcade --service game --method ChooseMove",
              {name,
               {"--service", "NAME", "Such as game or planning", kRequired},
               {"--method", "NAME", "Only this method of it, such as ChooseMove", kRepeated},
               {"--rate", "N", "Requests a second; 5 by default"},
               {"--seconds", "N", "The most CPU time for a call; 2 by default"}},
              CreateKey),
          KeyAddressCommand(),
          ServerCommand("key list", "List your keys", "", {}, ListKeys),
          ServerCommand("key revoke", "Remove a key", "arcade", {name}, RevokeKey)};
}

}  // namespace lyceum::cli
