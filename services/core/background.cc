#include "services/core/background.h"

#include <sys/resource.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <thread>

#include "services/core/machine.h"

namespace lyceum {
namespace {

struct Shared {
  std::mutex mutex;
  std::atomic<bool> is_off = true;
  std::map<std::string, std::jthread> threads;
};

Shared& shared() {
  static Shared instance;
  return instance;
}

}  // namespace

BackgroundWork::BackgroundWork() { shared().is_off = false; }

BackgroundWork::~BackgroundWork() {
  const std::lock_guard lock(shared().mutex);
  shared().is_off = true;
  shared().threads.clear();
}

void BackgroundWork::Request(const std::string& name, std::function<void(Context&)> work) {
  constexpr int kLowestPriority = 19;
  const std::lock_guard lock(shared().mutex);
  if (shared().is_off || shared().threads.contains(name)) return;
  shared().threads[name] = std::jthread([work = std::move(work)] {
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kLowestPriority);
    Context context({.cancelled = &shared().is_off});
    try {
      work(context);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): requests do without it.
    }
  });
}

std::filesystem::path CacheDirectory() {
  return UserDirectory("LYCEUM_CACHE_DIR", "XDG_CACHE_HOME", ".cache");
}

}  // namespace lyceum
