#include "services/planning/model/cost_units.h"

#include <algorithm>
#include <cmath>

namespace lyceum::planning {

CostUnits::CostUnits(const GroundTask& task) {
  constexpr double kMostOfOneAction = 1 << 22;
  const std::vector<double>& costs = task.actions.costs;
  const double highest = costs.empty() ? 0 : std::ranges::max(costs);
  const auto is_whole = [&](double cost) { return cost * per_cost == std::floor(cost * per_cost); };
  // Powers of ten, since costs are written as decimals.
  while (highest * per_cost > kMostOfOneAction && per_cost > 1e-300) per_cost /= 10;
  while (highest > 0 && highest * per_cost * 10 <= kMostOfOneAction && per_cost < 1e300 &&
         !std::ranges::all_of(costs, is_whole))
    per_cost *= 10;
  of_action.reserve(costs.size());
  for (const double cost : costs)
    of_action.push_back(static_cast<Units>(std::clamp(cost * per_cost, 0.0, kMostOfOneAction)));
}

Units CostUnits::CheapestOf(std::span<const ActionId> actions) const {
  Units cheapest = kInfiniteUnits;
  for (const ActionId action : actions) cheapest = std::min(cheapest, of_action[action]);
  return cheapest;
}

}  // namespace lyceum::planning
