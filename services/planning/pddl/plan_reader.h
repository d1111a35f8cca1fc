#pragma once

#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/diagnostics.h"
#include "services/core/source_text.h"

namespace lyceum::pddl {

// An action as a plan names it. The names may mean nothing in the task.
struct PlanStep {
  std::string action;
  std::vector<std::string> arguments;

  // "(action a b)"
  std::string ToString() const;
};

using Plan = std::vector<PlanStep>;

// Reads "(action a b)" steps. A step may follow a number or time ("3:", "step 3:"), by which the
// steps are then ordered, and may be followed by a duration in brackets.
Plan ReadPlan(const SourceText& source, Diagnostics& diagnostics, Context& context);

}  // namespace lyceum::pddl
