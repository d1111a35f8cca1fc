#pragma once

#include <atomic>

#include "server/auth/accounts.h"
#include "server/gateway/http_server.h"
#include "server/metrics/metrics.h"

namespace lyceum::server {

// The pages for operators: /metrics, which wants a token, and /healthz, which does not.
struct Monitoring {
  const Accounts& accounts;
  const Metrics& metrics;
  const std::atomic<bool>& is_draining;
  // A web page can point a name of its own at loopback, so there only loopback names are served.
  bool is_on_loopback;

  HttpResponse operator()(const HttpRequest& request) const;
};

}  // namespace lyceum::server
