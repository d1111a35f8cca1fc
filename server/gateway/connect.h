// Serves the dispatcher's routes by the Connect protocol: https://connectrpc.com/docs/protocol
#pragma once

#include "server/dispatcher.h"
#include "server/gateway/http.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

inline constexpr size_t kMaxBodyBytes = 16 * kMebibyte;

// `account` is empty unless the request has a good token.
HttpPlan PlanConnectCall(const HttpHead& head, const std::string& account, const Route& route,
                         Dispatcher& dispatcher);

// As a unary call fails.
HttpResponse ConnectError(const absl::Status& status);

}  // namespace lyceum::server
