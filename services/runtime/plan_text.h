// Planning's replies as text, for the command line and for PDDL tools.
#pragma once

#include <string>

#include "lyceum/v1/planning.pb.h"

namespace lyceum {

bool HasPlan(const v1::SolveResponse& reply);
std::string SpellCost(double cost);
// "(stack a b)"
std::string StepText(const v1::SolveResponse::Step& step);
// Without a last line break. Everything but the steps is a comment, so that it is a plan file.
std::string PlanText(const v1::SolveResponse& reply);
std::string VerdictText(const v1::ValidateResponse& reply);

}  // namespace lyceum
