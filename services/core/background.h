// Work that a process does for later requests, such as building a table.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "services/core/context.h"

namespace lyceum {

// While this exists, background work runs. Its end cancels that work and waits for it.
class BackgroundWork {
 public:
  BackgroundWork();
  BackgroundWork(const BackgroundWork&) = delete;
  BackgroundWork& operator=(const BackgroundWork&) = delete;
  ~BackgroundWork();

  // Starts `work` on a thread of the lowest priority, once for each name. It does nothing in a
  // process without a BackgroundWork.
  static void Request(const std::string& name, std::function<void(Context&)> work);
};

// For files that can be made again: $LYCEUM_CACHE_DIR, or `lyceum` in the user's cache directory.
// It may not exist yet.
std::filesystem::path CacheDirectory();

}  // namespace lyceum
