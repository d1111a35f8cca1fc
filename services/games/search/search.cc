#include "services/games/search/search.h"

namespace lyceum::games {

bool Meter::Check() {
  constexpr uint64_t kNodesPerCheck = 512;
  constexpr size_t kEffortPerNode = 20;
  if (context_ == nullptr) {
    expired_ = stop_->load(std::memory_order_relaxed);
  } else {
    expired_ = expired_ || nodes_ > max_nodes_ ||
               context_->ShouldStop(kNodesPerCheck * kEffortPerNode) || Clock::now() >= deadline_;
  }
  if (expired_) {
    next_check_ = --nodes_;
    return false;
  }
  next_check_ = std::min(max_nodes_, nodes_ + kNodesPerCheck) + 1;
  return true;
}

}  // namespace lyceum::games
