#pragma once

#include "services/runtime/contest.h"

namespace lyceum::worlds {

// Each side is a species of herbivore, and scores its mean population.
ContestKind TerrariumContest();

}  // namespace lyceum::worlds
