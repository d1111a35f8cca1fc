// The steps of a plan as PDDL: each action as it was written, with the objects put in.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "services/planning/pddl/plan_reader.h"

namespace lyceum::pddl {

// For a valid plan, and sources without errors. It ends early once the texts have `most_bytes`.
std::vector<std::string> StepDefinitions(std::span<const SourceText> sources, const Plan& plan,
                                         size_t most_bytes);

}  // namespace lyceum::pddl
