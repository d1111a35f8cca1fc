#pragma once

#include <span>

#include "services/core/context.h"
#include "services/core/diagnostics.h"
#include "services/core/source_text.h"
#include "services/planning/pddl/task.h"

namespace lyceum::pddl {

enum class Problem : bool { kOptional, kRequired };

// Reads a domain and a problem from one or two files, in either order. The task is usable only
// if there are no errors and the context has not stopped. Its positions point into `sources`.
Task ReadTask(std::span<const SourceText> sources, Problem problem, Diagnostics& diagnostics,
              Context& context);

}  // namespace lyceum::pddl
