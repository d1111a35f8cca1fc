// PredictionService.
#pragma once

#include "services/runtime/registry.h"

namespace lyceum::games {

void RegisterHiddenInformation(Registry& registry);

}  // namespace lyceum::games
