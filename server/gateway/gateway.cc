#include "server/gateway/gateway.h"

#include "server/gateway/connect.h"
#include "server/gateway/monitoring.h"
#include "server/gateway/origins.h"
#include "server/shutting_down.h"
#include "services/core/text.h"

namespace lyceum::server {

Gateway::Gateway(const Parts& parts, Site site, std::unique_ptr<HttpServer> http)
    : parts_(parts),
      site_(std::move(site)),
      pddl_tools_(parts.dispatcher, parts.accounts, parts.registry),
      http_(std::move(http)) {
  for (const Route& route : parts.dispatcher.routes()) routes_[PathOf(*route.method)] = &route;
  http_->Serve(std::bind_front(&Gateway::Plan, this));
}

HttpPlan Gateway::Plan(const HttpHead& head) const {
  if (std::optional<HttpResponse> refusal = RefuseHost(head, parts_.config))
    return HttpPlan::Answer(*std::move(refusal));
  // Their address holds a key, which a page must have been given.
  const bool is_for_tools = PddlTools::Serves(head.path);
  if (!is_for_tools && !IsAllowedOrigin(head, parts_.config))
    return HttpPlan::Answer({403, "pages of that origin may not call; see --allow-origin\n"});
  HttpPlan plan = PlanForAllowed(head, is_for_tools);
  plan.headers = SharingHeaders(head);
  plan.headers.emplace_back("X-Content-Type-Options", "nosniff");
  plan.headers.emplace_back("Cache-Control", "no-store");
  return plan;
}

HttpPlan Gateway::PlanForAllowed(const HttpHead& head, bool is_for_tools) const {
  if (head.method == "OPTIONS") return HttpPlan::Answer(PreflightResponse(head));
  const auto route = routes_.find(head.path);
  if (route == routes_.end() && !is_for_tools) return HttpPlan::Answer(Page(head));
  if (is_draining_) return HttpPlan::Answer(ConnectError(ShuttingDown()));
  if (is_for_tools) return pddl_tools_.Plan(head);
  const absl::StatusOr<Caller> caller = parts_.accounts.Authenticate(head.Header("authorization"));
  return PlanConnectCall(head, caller.ok() ? caller->account() : "", *route->second,
                         parts_.dispatcher);
}

HttpResponse Gateway::Page(const HttpHead& head) const {
  if (head.path == "/package" || head.path.starts_with("/package/") || head.path == "/solve")
    return {404, "PDDL tools need the address that 'lyceum key address' prints\n"};
  if (!head.only_reads()) {
    Suggester suggester(head.path);
    for (const auto& [path, route] : routes_) suggester.Consider(path);
    HttpResponse unknown =
        ConnectError(Error(absl::StatusCode::kUnimplemented, "UNKNOWN_METHOD",
                           "there is no such method; " + suggester.Hint("/api lists them all")));
    unknown.status = 404;
    return unknown;
  }
  if (head.path == "/healthz") return HealthPage(is_draining_);
  if (head.path == "/metrics") return MetricsPage(head, parts_.accounts, parts_.metrics);
  return site_.Page(head);
}

}  // namespace lyceum::server
