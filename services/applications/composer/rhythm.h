#pragma once

#include <vector>

#include "services/applications/composer/brief.h"
#include "services/core/random.h"

namespace lyceum::composer {

// The bars of a tune, whose notes have no pitch or chord yet. Each phrase ends on a long note.
std::vector<Bar> DrawRhythm(const Brief& brief, Random& random);

}  // namespace lyceum::composer
