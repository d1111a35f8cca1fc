#pragma once

#include <string>

#include "services/applications/composer/music.h"

namespace lyceum::composer {

// A Standard MIDI File of format 1, for a tune that `WriteAbc` takes. Its tracks are the tempo and
// signatures, the melody, and the chords.
std::string WriteMidi(const Tune& tune, int tempo);

}  // namespace lyceum::composer
