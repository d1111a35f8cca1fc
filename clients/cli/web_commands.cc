// The addresses that lead to a server's HTTP port.
#include <fmt/core.h>

#include "absl/strings/str_replace.h"
#include "clients/cli/accounts.h"
#include "services/runtime/rendezvous.h"

namespace lyceum::cli {
namespace {

absl::StatusOr<std::string> WebUrl(Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  v1::WhoAmIRequest request;
  v1::WhoAmIResponse reply;
  LYCEUM_RETURN_IF_ERROR(server->Call(request, reply, nullptr));
  const std::string& address = session.server_address();
  return absl::StrReplaceAll(Printable(reply.web_url()),
                             {{"//0.0.0.0", "//" + address.substr(0, address.rfind(':'))}});
}

absl::StatusOr<ExitStatus> PrintLink(const Arguments& /*arguments*/, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string url, WebUrl(session));
  v1::CreateSignInCodeRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto reply, Ask<v1::CreateSignInCodeResponse>(request, session));
  session.PrintLine(fmt::format("{}/#code={}", url, reply.code()));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> PrintToolAddress(const Arguments& arguments, Session& session) {
  // The web editor polls for 21 s.
  constexpr uint32_t kDefaultSeconds = 20;
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t seconds, ReadNumber<uint32_t>(arguments, "--seconds"));
  LYCEUM_ASSIGN_OR_RETURN(const std::string url, WebUrl(session));
  v1::CreateKeyRequest request;
  v1::Key& key = *request.mutable_key();
  key.set_name(arguments.Has("NAME") ? Printable(arguments.Get("NAME")) : "pddl-tools");
  key.set_service("planning");
  key.set_requests_per_second(20);
  key.set_time_limit_seconds(seconds == 0 ? kDefaultSeconds : seconds);
  LYCEUM_ASSIGN_OR_RETURN(const auto reply, Ask<v1::CreateKeyResponse>(request, session));
  session.PrintLine(fmt::format("{}/k/{}", url, reply.token()));
  return ExitStatus::kAnswered;
}

}  // namespace

Command WebCommand() {
  return ServerCommand("web", "Print a link that signs you in to the web client, once", "", {},
                       PrintLink);
}

Command KeyAddressCommand() {
  return ServerCommand(
      "key address", "Make a planning key, and print its address for VS Code and other PDDL tools",
      "",
      {{"NAME", "NAME", "What you call the key; pddl-tools by default"},
       {"--seconds", "N", "The most CPU time for a task; 20 by default"}},
      PrintToolAddress);
}

}  // namespace lyceum::cli
