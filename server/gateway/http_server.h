#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/listener.h"
#include "services/core/errors.h"

namespace lyceum::server {

struct HttpRequest {
  std::string method;
  std::string path;  // Without the query.
  std::string host;
  std::string authorization;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

// HTTP/1.1 on one thread of its own, with limits on connections, idle time and request size.
class HttpServer {
 public:
  // Runs on the server's thread, so it must not block.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Listener& listener,
                                                           Handler handler);

  virtual ~HttpServer() = default;
  virtual int port() const = 0;
};

}  // namespace lyceum::server
