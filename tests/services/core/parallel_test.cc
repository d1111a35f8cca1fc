#include "services/core/parallel.h"

#include <gmock/gmock.h>

namespace lyceum {
namespace {

TEST(ParallelTest, RunsEachItemOnceAsFarAsTheBudgetGoes) {
  for (const uint64_t work : {7, 100}) {
    Context context({.work = work, .threads = 3});
    std::vector<int> runs(100);
    EXPECT_EQ(ParallelFor(100, context, [&](size_t item, Context&) { ++runs[item]; }), work);
    EXPECT_THAT(std::vector(runs.begin(), runs.begin() + work), testing::Each(1));
    EXPECT_EQ(std::ranges::count(runs, 0), 100 - work);
    EXPECT_EQ(context.stopped(), work < 100);
  }
}

TEST(ParallelTest, CancellingStopsEveryThread) {
  std::atomic<bool> cancelled = false;
  Context context({.threads = 3, .cancelled = &cancelled});
  ParallelFor(3, context, [&](size_t item, Context& own) {
    if (item == 2) cancelled = true;
    while (!own.ShouldStop(1000)) {
    }
  });
  EXPECT_EQ(context.stop_reason(), Outcome::kCancelled);
}

TEST(ParallelTest, RunningOutOfMemoryReachesTheCaller) {
  Context context({.threads = 2});
  EXPECT_THROW(ParallelFor(8, context, [](size_t, Context&) { throw std::bad_alloc(); }),
               std::bad_alloc);
}

}  // namespace
}  // namespace lyceum
