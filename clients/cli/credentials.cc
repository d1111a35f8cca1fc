#include "clients/cli/credentials.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "services/core/text.h"
#include "services/runtime/rendezvous.h"

namespace lyceum::cli {
namespace {

std::string ReadLine(const std::filesystem::path& file) {
  return std::string(absl::StripAsciiWhitespace(ReadFile(file, 4096).value_or("")));
}

// After a crash the address is still on file, and any program may have taken the port.
bool ServerIsRunning(const std::filesystem::path& data_dir) {
  const auto lock = FileDescriptor::Open(data_dir / kLockFile, O_RDONLY);
  struct flock holder{.l_type = F_RDLCK};
  return lock.ok() && fcntl(lock->number(), F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
}

}  // namespace

absl::StatusOr<ServerOptions> ResolveCredentials(ServerOptions options) {
  const std::string host = HostOf(options.address);
  int port = 0;
  if (!absl::SimpleAtoi(options.address.substr(options.address.rfind(':') + 1), &port) ||
      port < 1 || port > UINT16_MAX || host.empty() || host.find('/') != std::string::npos ||
      JoinAddress(host, port) != options.address) {
    return BadInput("USAGE",
                    fmt::format("--server takes HOST:PORT, not '{}'", Printable(options.address)));
  }
  options.tls = options.tls || !options.tls_ca_file.empty();
  options.token = std::string(absl::StripAsciiWhitespace(options.token));
  if (!std::ranges::all_of(options.token, absl::ascii_isgraph)) {
    return BadInput("USAGE", "the token holds characters that no token has");
  }
  const std::filesystem::path data_dir = DefaultDataDirectory();
  // The name may also stand for ::1, where another program could be listening.
  const std::string numeric =
      host == "localhost" ? JoinAddress("127.0.0.1", port) : options.address;
  if (options.token.empty() && ServerIsRunning(data_dir) &&
      ReadLine(data_dir / kAddressFile) == numeric) {
    options.token = ReadLine(data_dir / kAdminTokenFile);
    if (!options.tls) options.address = numeric;
  }
  if (!options.tls && !options.insecure && !IsLoopback(host)) {
    return BadInput(
        "USAGE", "beyond loopback the token would travel unencrypted; give --tls, or --insecure");
  }
  return options;
}

}  // namespace lyceum::cli
