// Tells a character from the other marks on a page: the desk at its edges, a frame, shadows, dust.
#pragma once

#include <vector>

#include "services/applications/handwriting/mark.h"

namespace lyceum::handwriting {

struct Writing {
  std::vector<float> ink;  // As the page's, but of the character alone; empty if there is none.
  float likeness = 0;      // High for long, thin lines in the middle, and low for blots.
};

Writing WritingOn(Page page);

}  // namespace lyceum::handwriting
