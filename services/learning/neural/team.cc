#include "services/learning/neural/team.h"

namespace lyceum::learning {
namespace {

template <typename Condition>
void WaitUntil(Condition holds) {
  constexpr size_t kPollsPerYield = 4096;
  for (size_t polls = 1; !holds(); ++polls) {
    if (polls % kPollsPerYield == 0) std::this_thread::yield();
  }
}

}  // namespace

Team::Team(size_t size) : shares_(size) {
  for (size_t share = 1; share < size; ++share) {
    helpers_.emplace_back([this, share](const std::stop_token& stop) {
      while (!stop.stop_requested())
        WaitUntil([&] { return TryToTake(share) || stop.stop_requested(); });
    });
  }
}

bool Team::TryToTake(size_t share) {
  std::atomic<bool>& is_offered = shares_[share].is_offered;
  if (!is_offered.load() || !is_offered.exchange(false)) return false;
  (*job_)(share);
  shares_[share].is_done = true;
  return true;
}

void Team::Run(absl::FunctionRef<void(size_t)> job) {
  job_ = &job;
  for (size_t share = 1; share < size(); ++share) {
    shares_[share].is_done = false;
    shares_[share].is_offered = true;
  }
  job(0);
  for (size_t share = 1; share < size(); ++share) TryToTake(share);
  for (size_t share = 1; share < size(); ++share)
    WaitUntil([&] { return shares_[share].is_done.load(); });
  job_ = nullptr;
}

}  // namespace lyceum::learning
