#include "services/core/context.h"

#include <ctime>

#include "services/core/input_limits.h"
#include "services/core/text.h"

namespace lyceum {
namespace {

constexpr int64_t kEffortPerCheck = 10'000;
constexpr auto kProgressInterval = std::chrono::milliseconds(100);

double ThreadCpuSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace

Context::Context(Options options)
    : options_(std::move(options)),
      start_(Clock::now()),
      next_progress_(start_ + kProgressInterval),
      cpu_at_start_(ThreadCpuSeconds()) {}

double Context::CpuSeconds() const { return ThreadCpuSeconds() - cpu_at_start_; }

bool Context::CheckLimits() {
  if (stopped_) return true;
  effort_at_check_ += kEffortPerCheck - std::exchange(effort_until_check_, kEffortPerCheck);
  const Clock::time_point now = Clock::now();
  if (options_.cancelled != nullptr && options_.cancelled->load(std::memory_order_relaxed)) {
    Stop(Outcome::kCancelled);
  }
  // Reading the CPU clock is a system call, and it cannot run ahead of the wall clock.
  const bool cpu_spent =
      SecondsSince(start_) >= options_.cpu_seconds && CpuSeconds() >= options_.cpu_seconds;
  const bool must_yield =
      options_.yield_at != nullptr && now >= options_.yield_at->load(std::memory_order_relaxed);
  if (cpu_spent || must_yield || now >= options_.deadline) Stop(Outcome::kOutOfTime);
  if (options_.on_progress && now >= next_progress_) {
    progress_due_ = true;
    next_progress_ = now + kProgressInterval;
  }
  return stopped_;
}

bool Context::Stop(Outcome reason) {
  if (!stopped_) stop_reason_ = reason;
  stopped_ = true;
  effort_until_check_ = -1;
  return false;
}

void Context::Record(TraceStep step) {
  if (trace_.steps.size() == kMaxTraceSteps) {
    trace_.truncated = true;
    options_.trace = false;
    return;
  }
  step.subject = Abbreviate(step.subject, kMaxTraceTextBytes);
  step.detail = Abbreviate(step.detail, kMaxTraceTextBytes);
  trace_.steps.push_back(std::move(step));
}

}  // namespace lyceum
