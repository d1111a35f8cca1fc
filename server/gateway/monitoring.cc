#include "server/gateway/monitoring.h"

namespace lyceum::server {

HttpResponse HealthPage(bool is_draining) {
  return is_draining ? HttpResponse{503, "draining\n"} : HttpResponse{200, "ok\n"};
}

HttpResponse MetricsPage(const HttpHead& head, const Accounts& accounts, const Metrics& metrics) {
  const absl::StatusOr<Caller> caller = accounts.Authenticate(head.Header("authorization"));
  if (!caller.ok()) {
    return {.status = 401,
            .body = MessageOf(caller.status()) + "\n",
            .headers = {{"WWW-Authenticate", "Bearer"}}};
  }
  if (caller->role == v1::ROLE_STUDENT || caller->key != nullptr)
    return {403, "this takes the metrics token, or that of staff\n"};
  return {200, metrics.Text(), "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace lyceum::server
