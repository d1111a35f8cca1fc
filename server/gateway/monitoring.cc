#include "server/gateway/monitoring.h"

#include "services/runtime/rendezvous.h"

namespace lyceum::server {

HttpResponse Monitoring::operator()(const HttpRequest& request) const {
  if (is_on_loopback && !IsLoopback(HostOf(request.host))) {
    return {421, "this server answers only to localhost\n"};
  }
  if (request.path != "/healthz" && request.path != "/metrics") {
    return {404, "not found; this port serves /healthz and /metrics\n"};
  }
  if (request.method != "GET" && request.method != "HEAD") return {405, "use GET\n"};
  if (request.path == "/healthz")
    return is_draining ? HttpResponse{503, "draining\n"} : HttpResponse{200, "ok\n"};
  const absl::StatusOr<Caller> caller = accounts.Authenticate(request.authorization);
  if (!caller.ok()) return {401, MessageOf(caller.status()) + "\n"};
  if (caller->role == v1::ROLE_STUDENT || caller->key != nullptr)
    return {403, "the token does not allow this\n"};
  return {200, metrics.Text(), "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace lyceum::server
