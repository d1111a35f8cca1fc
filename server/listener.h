#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace lyceum::server {

// In PEM.
struct TlsIdentity {
  std::string certificate_chain;
  std::string private_key;
};

// Where and how to accept connections.
struct Listener {
  std::string host;
  uint16_t port = 0;  // Zero picks a free one.
  std::optional<TlsIdentity> tls;
};

}  // namespace lyceum::server
