#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "services/learning/data/learner.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

// The votes of a forest's trees on the rows that each was not grown from.
class OutOfBag {
 public:
  // Counts nothing if the votes would take too much of `memory_bytes`.
  OutOfBag(const Dataset& data, uint64_t memory_bytes);

  // Safe for several threads, and the order of the calls does not matter.
  void Add(const Tree& tree, std::span<const uint32_t> rows);
  // The loss and the accuracy so far, on a sample of the rows; nothing if none has a vote.
  std::vector<std::pair<std::string, double>> Figures();
  // For the rows that got a vote, if any did.
  std::optional<HeldOut> Predictions() &&;

 private:
  const Dataset& data_;
  std::mutex mutex_;
  Matrix votes_;
};

}  // namespace lyceum::learning
