#pragma once

#include "services/core/context.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

// The task without the facts that never change or never matter, and without the actions that
// cannot help towards the goal. It has a plan if the original has, and one as cheap.
GroundTask PruneIrrelevant(const GroundTask& task, Context& context);

}  // namespace lyceum::planning
