#pragma once

#include "services/runtime/registry.h"

namespace lyceum {

// Serves the list of the algorithms that have been offered so far.
void RegisterCatalog(Registry& registry);

}  // namespace lyceum
