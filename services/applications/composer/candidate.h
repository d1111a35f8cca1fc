// States the rules of melody and harmony as a constraint problem.
#pragma once

#include "services/applications/composer/brief.h"
#include "services/core/context.h"
#include "services/core/random.h"

namespace lyceum::composer {

// Draws a rhythm, and has the solver find chords and pitches for it. The tune has no bars if there
// are none, or if the context has stopped.
absl::StatusOr<Tune> DrawCandidate(const Brief& brief, Random& random, Context& context);

}  // namespace lyceum::composer
