#pragma once

#include "services/core/diagnostics.h"
#include "services/planning/pddl/task.h"

namespace lyceum::pddl {

// Sets each predicate's `stratum` and `is_recursive`. Reports a derived predicate that depends on
// its own negation, which would have no meaning.
void AssignStrata(Task& task, Diagnostics& diagnostics);

}  // namespace lyceum::pddl
