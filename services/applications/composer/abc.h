// ABC notation, as in its standard 2.1.
#pragma once

#include <string>
#include <vector>

#include "services/applications/composer/music.h"
#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum::composer {

// Reads one tune or more: the first voice, the top of notes that sound together, and the chord
// symbols. The result means nothing if the context has stopped.
absl::StatusOr<std::vector<Tune>> ReadAbc(const SourceText& source, Context& context);

// For a tune as the composer makes it: one key and metre, a chord to a bar, and no rest or tie.
std::string WriteAbc(const Tune& tune, size_t number, int tempo);

}  // namespace lyceum::composer
