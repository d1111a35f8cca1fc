// The inference services: they convert between their messages and the engines' own types.
#pragma once

#include "services/runtime/registry.h"

namespace lyceum::inference {

void Register(Registry& registry);

// Its parts.
void RegisterNetworkQueries(Registry& registry);
void RegisterNetworkTools(Registry& registry);
void RegisterNetworkLearning(Registry& registry);
void RegisterDecisions(Registry& registry);
void RegisterSequences(Registry& registry);
void RegisterMdps(Registry& registry);

}  // namespace lyceum::inference
