// Confirms the rules on a finished tune. It knows nothing of the solver or its tables.
#pragma once

#include <string_view>

#include "services/applications/composer/brief.h"

namespace lyceum::composer {

// The name of a rule that the tune breaks, such as "range", or else nothing.
std::string_view BrokenRule(const Tune& tune, const Brief& brief);

}  // namespace lyceum::composer
