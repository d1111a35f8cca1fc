// Action costs as whole numbers of a unit, rounded down, so that admissible heuristics can add and
// subtract them exactly. What conditional effects cost is left out.
#pragma once

#include <cstdint>
#include <vector>

#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

using Units = int32_t;

// Sums stop growing here, so that adding two never overflows.
inline constexpr Units kMostUnits = (1 << 30) - 2;
inline constexpr Units kInfiniteUnits = kMostUnits + 1;

struct CostUnits {
  explicit CostUnits(const GroundTask& task);

  double ToCost(uint32_t units) const { return units / per_cost; }
  // Infinite if there are none.
  Units CheapestOf(std::span<const ActionId> actions) const;

  double per_cost = 1;
  std::vector<Units> of_action;
};

}  // namespace lyceum::planning
