#pragma once

#include <vector>

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

using LandmarkId = StrongId<struct LandmarkTag>;

// In every plan, one of a landmark's facts is true at some point.
struct Landmark {
  std::vector<FactId> facts;
  // These hold just before this landmark first does.
  std::vector<LandmarkId> needs;
  // Reaching this landmark would undo those, so they are better left until after it.
  std::vector<LandmarkId> postpones;
  bool is_goal = false;
};

// Works backwards from the goal through what all first achievers of a landmark need, as Richter,
// Helmert and Westphal (2008) do. If mutexes are known, it adds the reasonable orders of Hoffmann,
// Porteous and Sebastia (2004).
std::vector<Landmark> FindLandmarks(AnalysedTask& task);

}  // namespace lyceum::planning
