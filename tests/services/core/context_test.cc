#include "services/core/context.h"

#include <gmock/gmock.h>

namespace lyceum {
namespace {

TEST(Context, GivesUpWhenTheWorkBudgetIsSpent) {
  Context context({.work = 2});
  EXPECT_TRUE(context.SpendWork());
  EXPECT_TRUE(context.SpendWork());
  EXPECT_FALSE(context.ShouldStop());
  EXPECT_FALSE(context.SpendWork());
  EXPECT_TRUE(context.ShouldStop());
  EXPECT_EQ(context.stop_reason(), Outcome::kGaveUp);
}

TEST(Context, KeepsTheFirstReasonForStopping) {
  const std::atomic<bool> cancelled = true;
  Context context({.memory_bytes = 10, .cancelled = &cancelled});
  EXPECT_TRUE(context.ShouldStop());
  EXPECT_FALSE(context.FitsInMemory(11));
  EXPECT_EQ(context.stop_reason(), Outcome::kCancelled);
}

TEST(Context, StopsAtADeadlineThatHasPassed) {
  Context context({.deadline = Clock::now()});
  EXPECT_TRUE(context.ShouldStop());
  EXPECT_EQ(context.stop_reason(), Outcome::kOutOfTime);
}

TEST(Context, DescribesStepsOnlyWhileATraceHasRoom) {
  for (const bool trace : {false, true}) {
    Context context({.trace = trace});
    int described = 0;
    for (int i = 0; i < 20'000; ++i) {
      context.RecordStep([&] { return TraceStep{.depth = static_cast<uint32_t>(++described)}; });
    }
    EXPECT_EQ(described, trace ? 10'001 : 0);
    EXPECT_EQ(context.trace().steps.size(), trace ? 10'000 : 0);
    EXPECT_EQ(context.trace().truncated, trace);
  }
}

}  // namespace
}  // namespace lyceum
