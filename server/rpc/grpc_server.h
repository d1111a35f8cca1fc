#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/dispatcher.h"
#include "server/listener.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace lyceum::server {

// Serves the dispatcher's routes over gRPC, with health and reflection. It needs no generated
// code: messages pass through as bytes.
class GrpcServer {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const Listener& listener,
                                                           Dispatcher& dispatcher);

  GrpcServer();
  ~GrpcServer();

  int port() const { return port_; }

  // Takes no new calls, lets those in hand go on for a time, and then cancels them.
  void Drain(double seconds);

 private:
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  int port_ = 0;
};

}  // namespace lyceum::server
