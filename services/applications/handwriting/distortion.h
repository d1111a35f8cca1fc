#pragma once

#include "services/applications/handwriting/characters.h"
#include "services/core/random.h"

namespace lyceum::handwriting {

// The character as another hand, pen and scanner might have given it. A `strength` of 1 is about
// the difference between two writers.
Picture Distorted(const Character& character, float strength, Random& random);

}  // namespace lyceum::handwriting
