#pragma once

#include <cstddef>
#include <functional>

#include "services/core/context.h"

namespace lyceum {

// Calls `work(item, its_context)` for items 0 to `count` - 1, on up to `context.threads()` threads.
// The calling thread takes part and uses `context`; the others get contexts that stop when it does.
// Each item takes one unit of the work budget. Items start in order, and the result is how many
// started. Running out of memory on any thread is thrown here.
size_t ParallelFor(size_t count, Context& context,
                   const std::function<void(size_t, Context&)>& work);

}  // namespace lyceum
