// The pages for operators.
#pragma once

#include "server/auth/accounts.h"
#include "server/gateway/http.h"
#include "server/metrics/metrics.h"

namespace lyceum::server {

HttpResponse HealthPage(bool is_draining);
// It wants a token that is neither a student's nor a key.
HttpResponse MetricsPage(const HttpHead& head, const Accounts& accounts, const Metrics& metrics);

}  // namespace lyceum::server
