#include "services/runtime/rendezvous.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "services/core/machine.h"

namespace lyceum {

std::filesystem::path DefaultDataDirectory() {
  return UserDirectory("LYCEUM_DATA_DIR", "XDG_STATE_HOME", ".local/state");
}

std::string HostOf(std::string_view address) {
  if (address.starts_with('[')) return std::string(address.substr(1, address.find(']') - 1));
  return std::string(address.substr(0, address.rfind(':')));
}

std::string JoinAddress(std::string_view host, int port) {
  if (host.find(':') == std::string_view::npos) return fmt::format("{}:{}", host, port);
  return fmt::format("[{}]:{}", host, port);
}

bool IsLoopback(const std::string& host) {
  in_addr v4{};
  if (inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  return host == "localhost" || host == "::1";
}

}  // namespace lyceum
