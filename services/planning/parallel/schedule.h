#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

// The earliest time step, from 0, for each action of a plan. The actions of one step can be taken
// in any order, and each then does just what it does in the plan.
std::vector<uint32_t> Schedule(const GroundTask& task, std::span<const ActionId> plan);

// The number of time steps.
uint32_t Makespan(std::span<const uint32_t> times);

}  // namespace lyceum::planning
