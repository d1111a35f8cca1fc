#pragma once

#include "lyceum/v1/planning.pb.h"
#include "services/planning/solver.h"

namespace lyceum::planning {

v1::SolveResponse ToReply(const Solution& solution);

}  // namespace lyceum::planning
