#pragma once

#include "services/runtime/registry.h"

namespace lyceum {

// The operations and algorithms of every service.
const Registry& AllServices();

}  // namespace lyceum
