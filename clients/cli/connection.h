// Where requests go: to a server, or to a worker process of our own. The same operation runs
// either way.
#pragma once

#include <memory>
#include <string>

#include "services/core/input_limits.h"
#include "services/runtime/worker_process.h"

namespace lyceum::cli {

class Connection {
 public:
  virtual ~Connection() = default;

  // Calls the method that takes this request. It may move the request's sources elsewhere.
  // `on_event` may be empty.
  virtual absl::Status Call(Message& request, Message& reply, const EventListener& on_event) = 0;

  // These need a server. A blob is named by its SHA-256.
  absl::StatusOr<std::string> Upload(const std::string& bytes);
  absl::StatusOr<std::string> Download(const std::string& sha256);

 protected:
  // Larger sources are uploaded in chunks of this size, so that a request fits in one message.
  static constexpr size_t kChunkBytes = kMebibyte;
};

struct ServerOptions {
  std::string address;
  std::string token;
  bool tls = false;
  std::string tls_ca_file;
  bool insecure = false;
};

std::unique_ptr<Connection> ConnectLocally();
absl::StatusOr<std::unique_ptr<Connection>> ConnectToServer(ServerOptions options);

}  // namespace lyceum::cli
