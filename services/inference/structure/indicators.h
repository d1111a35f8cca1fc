// A complete table with four bits for each state of each variable, so that adding up some rows
// counts all the variables at once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "services/inference/fitting/observations.h"

namespace lyceum::inference {

class Indicators {
 public:
  Indicators(const Network& network, const Observations& observations);

  static uint64_t MemoryBytes(const Network& network, size_t rows);

  // How many counts there are. They go by variable and state, and leave out each variable's last
  // state, which has the rest of the rows.
  size_t width() const { return block_count_ * kBlockWidth; }
  void Count(std::span<const uint32_t> rows, std::span<uint32_t> counts) const;

 private:
  static constexpr size_t kBlockBytes = 64;
  static constexpr size_t kBlockWidth = 2 * kBlockBytes;

  // The low halves of its bytes come first, and then the high ones.
  struct alignas(kBlockBytes) Block {
    std::array<uint8_t, kBlockBytes> bytes;
  };

  static void AddBatch(const Block* blocks, std::span<const uint32_t> rows, uint32_t* counts);
  static size_t BlocksFor(const Network& network);

  size_t rows_;
  size_t block_count_;
  std::vector<Block> blocks_;  // The first of each row, then the second, and so on.
};

}  // namespace lyceum::inference
