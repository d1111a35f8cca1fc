#pragma once

#include "services/runtime/registry.h"

namespace lyceum {

// Serves the list of the algorithms that the registry offers. It must not move afterwards.
void RegisterCatalog(Registry& registry);

}  // namespace lyceum
