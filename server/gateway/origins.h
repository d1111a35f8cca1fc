// Which names the server answers to, and which web pages may call it.
#pragma once

#include <optional>

#include "server/config.h"
#include "server/gateway/http.h"

namespace lyceum::server {

// A page can point a name of its own at this server, and so pass for the server's own page. Such a
// name is refused: with TLS by the browser, and otherwise here.
std::optional<HttpResponse> RefuseHost(const HttpHead& head, const Config& config);

// Whether the request comes from no page, from the server's own, or from one that was allowed.
bool IsAllowedOrigin(const HttpHead& head, const Config& config);

// What lets a page of the request's origin read the response. No cookie is ever allowed.
HttpHeaders SharingHeaders(const HttpHead& head);
HttpResponse PreflightResponse(const HttpHead& head);

}  // namespace lyceum::server
