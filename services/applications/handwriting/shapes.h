// The characters as people write them, several ways each.
#pragma once

#include "services/applications/handwriting/characters.h"

namespace lyceum::handwriting {

// Sketches, about as many for each character; a common way of writing it comes several times.
Characters BuiltInShapes();

// The smooth curve through a sketch's points. A point that is given twice is a corner.
Stroke CurveThrough(const Stroke& sketch);

}  // namespace lyceum::handwriting
