#pragma once

#include "services/core/context.h"
#include "services/planning/pddl/definition.h"
#include "services/planning/pddl/vocabulary.h"

namespace lyceum::pddl {

void ReadObjects(const Definition& problem, Vocabulary& vocabulary);

// The initial state, the goal and the metric.
void ReadProblem(const Definition& problem, Vocabulary& vocabulary, Context& context);

}  // namespace lyceum::pddl
