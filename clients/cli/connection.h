// Where requests go: to a server, or to a worker process of our own. The same operation runs
// either way.
#pragma once

#include <memory>
#include <string>

#include "services/runtime/worker_process.h"

namespace lyceum::cli {

class Connection {
 public:
  virtual ~Connection() = default;

  // Calls the method that takes this request. It may move the request's sources elsewhere.
  // `on_event` may be empty.
  virtual absl::Status Call(Message& request, Message& reply, const EventListener& on_event) = 0;

  // How many messages and refusals have come from the server.
  virtual uint64_t answers() const { return 0; }

  // These need a server. A blob is named by its SHA-256.
  absl::StatusOr<std::string> Upload(const std::string& bytes);
  absl::StatusOr<std::string> Download(const std::string& sha256);
  // Puts hashes in their place, so that the request fits in one message.
  absl::Status UploadLargeSources(Message& request);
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
