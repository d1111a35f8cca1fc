#include "services/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace lyceum {

size_t ParallelFor(size_t count, Context& context,
                   const std::function<void(size_t, Context&)>& work) {
  constexpr auto kPollInterval = std::chrono::milliseconds(1);
  constexpr size_t kEffortOfWaiting = 1'000'000;
  const size_t allowed = std::min<uint64_t>(count, context.work_left());
  std::atomic<size_t> next = 0;
  std::atomic<bool> must_stop = false;
  const auto take_items = [&](Context& own) {
    while (!own.ShouldStop()) {
      const size_t item = next++;
      if (item >= allowed) return;
      work(item, own);
    }
  };
  std::vector<std::future<void>> helpers;
  const absl::Cleanup stop_helpers = [&] { must_stop = true; };
  for (size_t i = 1; i < std::min<size_t>(context.threads(), allowed); ++i) {
    helpers.push_back(std::async(std::launch::async, [&] {
      Context own({.memory_bytes = context.memory_bytes(),
                   .seed = context.seed(),
                   .cancelled = &must_stop});
      take_items(own);
    }));
  }
  take_items(context);
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(kPollInterval) == std::future_status::timeout) {
      must_stop = context.ShouldStop(kEffortOfWaiting);
    }
    helper.get();
  }
  const size_t started = std::min(next.load(), allowed);
  // One more than the budget has, if that is what ended it, so that the context says so.
  const size_t spent = started + (started == allowed && allowed < count ? 1 : 0);
  for (size_t i = 0; i < spent; ++i) context.SpendWork();
  return started;
}

}  // namespace lyceum
