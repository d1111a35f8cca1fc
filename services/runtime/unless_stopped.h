#pragma once

#include "services/runtime/messages.h"

namespace lyceum {

// An engine whose context has stopped may fail with an error that means nothing. This makes the
// operation reply with the reason for the stop instead.
template <typename Request, typename Reply>
auto UnlessStopped(absl::StatusOr<Reply> (*operation)(const Request&, Context&)) {
  return [operation](const Request& request, Context& context) -> absl::StatusOr<Reply> {
    absl::StatusOr<Reply> reply = operation(request, context);
    if (!reply.ok() && context.stopped()) return Stopped<Reply>(context);
    return reply;
  };
}

}  // namespace lyceum
