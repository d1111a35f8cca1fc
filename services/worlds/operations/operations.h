// The worlds' services: they convert between their messages and the engines' types.
#pragma once

#include "services/runtime/registry.h"

namespace lyceum::worlds {

void Register(Registry& registry);

// Its parts.
void RegisterTanks(Registry& registry);
void RegisterTerrarium(Registry& registry);

}  // namespace lyceum::worlds
