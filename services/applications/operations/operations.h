// The applications' services: they convert between their messages and the engines' types.
#pragma once

#include "services/runtime/registry.h"

namespace lyceum::applications {

void Register(Registry& registry);

// Its parts.
void RegisterHandwriting(Registry& registry);
void RegisterComposer(Registry& registry);
void RegisterWeather(Registry& registry);
void RegisterIntrusion(Registry& registry);

}  // namespace lyceum::applications
