#pragma once

#include "services/worlds/terrarium/world.h"

namespace lyceum::terrarium {

// The first step of the cheapest route to any plant in sight. A cell beside a carnivore is dear.
Move PlanRoute(const Sight& sight, Move heading, Random& random);

}  // namespace lyceum::terrarium
