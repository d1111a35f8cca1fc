// Lyceum's answers in the JSON that PDDL tools expect. A result is a SolveResponse, a
// ValidateResponse or an error. The tools give up on an HTTP error without showing its text, so
// failures have status 200 too.
#pragma once

#include <string>

#include "server/gateway/http.h"
#include "server/pddl_tools/packages.h"

namespace lyceum::server {

using ToolResult = absl::StatusOr<const Message*>;

// Text for a web page is escaped, since the editors insert it as HTML.
enum class Reader : bool { kProgram, kWebPage };

HttpResponse JsonResponse(std::string json);

// Planning-as-a-Service.
HttpResponse Refused(const absl::Status& status, Reader reader);
HttpResponse Submitted(const std::string& check_path);
HttpResponse Pending();
HttpResponse Finished(const ToolResult& result, const Package& package, Reader reader);
HttpResponse FinishedForEditor(const ToolResult& result);

// The older interface, whose /solve-and-validate has the fields of both.
HttpResponse OldSolved(const ToolResult& result, bool with_verdict, Reader reader);
HttpResponse OldValidated(const ToolResult& result, Reader reader);

}  // namespace lyceum::server
