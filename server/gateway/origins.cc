#include "server/gateway/origins.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "services/core/jagged_array.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

// "host:port" of "scheme://host:port".
std::string AuthorityOf(const std::string& origin) {
  const size_t mark = origin.find("://");
  return mark == std::string::npos ? "" : origin.substr(mark + 3);
}

// Nobody outside can make these lead here: an IP address, or a name such as a container's.
bool IsNoPublicName(const std::string& host) {
  in_addr ignored{};
  return host.find('.') == std::string::npos || inet_pton(AF_INET, host.c_str(), &ignored) == 1;
}

}  // namespace

std::optional<HttpResponse> RefuseHost(const HttpHead& head, const Config& config) {
  const std::string host = absl::AsciiStrToLower(HostOf(head.Header("host")));
  if (IsLoopback(host) || !config.tls_cert.empty() ||
      (!config.public_url.empty() && host == HostOf(AuthorityOf(config.public_url))) ||
      (!IsLoopback(config.host) && IsNoPublicName(host)))
    return std::nullopt;
  return HttpResponse{421, "this server does not answer to that name; see --public-url\n"};
}

bool IsAllowedOrigin(const HttpHead& head, const Config& config) {
  const std::string origin = head.Header("origin");
  return origin.empty() || origin == config.public_url ||
         AuthorityOf(origin) == absl::AsciiStrToLower(head.Header("host")) ||
         Contains(config.allowed_origins, origin) || Contains(config.allowed_origins, "*");
}

HttpHeaders SharingHeaders(const HttpHead& head) {
  if (head.Header("origin").empty()) return {};
  return {{"Access-Control-Allow-Origin", head.Header("origin")},
          {"Access-Control-Expose-Headers", fmt::format("{}, {}", kReasonTrailer, kRetryTrailer)},
          {"Vary", "Origin"}};
}

HttpResponse PreflightResponse(const HttpHead& head) {
  return {
      .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                  {"Access-Control-Allow-Headers", head.Header("access-control-request-headers")},
                  // For an editor on the web that calls a server on the user's own network.
                  {"Access-Control-Allow-Private-Network", "true"},
                  {"Access-Control-Max-Age", "7200"}}};
}

}  // namespace lyceum::server
