// Says what serves each request on the HTTP port.
#pragma once

#include <atomic>

#include "absl/container/flat_hash_map.h"
#include "server/dispatcher.h"
#include "server/gateway/http_server.h"
#include "server/gateway/site.h"
#include "server/pddl_tools/pddl_tools.h"

namespace lyceum::server {

class Gateway {
 public:
  struct Parts {
    const Config& config;
    const Accounts& accounts;
    const Metrics& metrics;
    const Registry& registry;
    Dispatcher& dispatcher;  // With all its routes.
  };

  // Serves until it is destroyed.
  Gateway(const Parts& parts, Site site, std::unique_ptr<HttpServer> http);

  void TakeNoMoreCalls() { is_draining_ = true; }
  void Drain(Clock::time_point latest) { http_->Drain(latest); }

 private:
  HttpPlan Plan(const HttpHead& head) const;
  HttpPlan PlanForAllowed(const HttpHead& head, bool is_for_tools) const;
  HttpResponse Page(const HttpHead& head) const;

  Parts parts_;
  Site site_;
  PddlTools pddl_tools_;
  absl::flat_hash_map<std::string, const Route*> routes_;  // By path.
  std::atomic<bool> is_draining_ = false;
  std::unique_ptr<HttpServer> http_;
};

}  // namespace lyceum::server
