#include "services/inference/structure/indicators.h"

#include <algorithm>
#include <cstring>

namespace lyceum::inference {
namespace {

// Any processor has vectors of this size, and the loop waits for memory more than for them.
using Lanes = uint8_t __attribute__((vector_size(16)));

constexpr size_t kRowsBeforeOverflow = 255;

}  // namespace

size_t Indicators::BlocksFor(const Network& network) {
  size_t bytes = 0;
  for (const VariableId variable : network.ids()) bytes += network.StateCount(variable) - 1;
  return (bytes + kBlockWidth - 1) / kBlockWidth;
}

uint64_t Indicators::MemoryBytes(const Network& network, size_t rows) {
  return BlocksFor(network) * sizeof(Block) * rows;
}

Indicators::Indicators(const Network& network, const Observations& observations)
    : rows_(observations.size()), block_count_(BlocksFor(network)), blocks_(rows_ * block_count_) {
  size_t first = 0;
  for (const VariableId variable : network.ids()) {
    const uint32_t last_state = network.StateCount(variable) - 1;
    for (size_t row = 0; row < rows_; ++row) {
      const size_t place = first + observations.columns[variable][row];
      if (place < first + last_state)
        blocks_[place / kBlockWidth * rows_ + row].bytes[place % kBlockWidth] = 1;
    }
    first += last_state;
  }
}

void Indicators::Count(std::span<const uint32_t> rows, std::span<uint32_t> counts) const {
  std::ranges::fill(counts, 0);
  for (size_t start = 0; start < rows.size(); start += kRowsBeforeOverflow) {
    const auto batch = rows.subspan(start, std::min(kRowsBeforeOverflow, rows.size() - start));
    for (size_t block = 0; block < block_count_; ++block) {
      std::array<Lanes, kBlockWidth / sizeof(Lanes)> sums{};
      for (const uint32_t row : batch) {
        const uint8_t* const bytes = blocks_[block * rows_ + row].bytes.data();
        for (size_t i = 0; i < sums.size(); ++i) {
          Lanes lanes;
          std::memcpy(&lanes, bytes + i * sizeof(Lanes), sizeof(Lanes));
          sums[i] += lanes;
        }
      }
      Block total;
      std::memcpy(&total, sums.data(), sizeof(total));
      for (size_t i = 0; i < kBlockWidth; ++i) counts[block * kBlockWidth + i] += total.bytes[i];
    }
  }
}

}  // namespace lyceum::inference
