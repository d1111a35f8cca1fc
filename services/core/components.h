#pragma once

#include <cstdint>
#include <vector>

#include "services/core/jagged_array.h"

namespace lyceum {

// The strongly connected component of each node, numbered so that no edge leads to a higher one.
std::vector<uint32_t> StrongComponents(const JaggedArray<uint32_t>& successors);

}  // namespace lyceum
