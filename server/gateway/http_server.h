#pragma once

#include <functional>
#include <memory>

#include "server/gateway/http.h"
#include "server/listener.h"

namespace lyceum::server {

// HTTP/1.1 on one thread of its own, with limits on connections, idle time and bytes.
class HttpServer {
 public:
  // Runs on the server's thread, so it must not block.
  using Handler = std::function<HttpPlan(const HttpHead&)>;

  // Connections wait until `Serve`.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Listen(const Listener& listener,
                                                            double idle_seconds);

  // Cancels the work of open requests.
  virtual ~HttpServer() = default;

  virtual int port() const = 0;
  virtual void Serve(Handler handler) = 0;
  // Waits until no request is open, or until `latest`.
  virtual void Drain(Clock::time_point latest) = 0;
};

}  // namespace lyceum::server
