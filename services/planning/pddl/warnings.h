#pragma once

#include "services/core/diagnostics.h"
#include "services/planning/pddl/task.h"

namespace lyceum::pddl {

// Reports what is legal but probably not meant, in a task that was read without errors.
void AddWarnings(const Task& task, Diagnostics& diagnostics);

// Only the one of those that changes what a plan costs.
void WarnOfIgnoredCosts(const Task& task, Diagnostics& diagnostics);

}  // namespace lyceum::pddl
