#include "services/inference/structure/indicators.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lyceum::inference {
namespace {

// Any processor has vectors of this size, and the loop waits for memory more than for them.
using Lanes = uint8_t __attribute__((vector_size(16)));

constexpr size_t kRowsInHalfByte = 15;
constexpr size_t kRowsInByte = 255;

}  // namespace

size_t Indicators::BlocksFor(const Network& network) {
  size_t states = 0;
  for (const VariableId variable : network.ids()) states += network.StateCount(variable) - 1;
  return (states + kBlockWidth - 1) / kBlockWidth;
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
      if (place == first + last_state) continue;
      blocks_[place / kBlockWidth * rows_ + row].bytes[place % kBlockBytes] |=
          place % kBlockWidth < kBlockBytes ? 0x01 : 0x10;
    }
    first += last_state;
  }
}

void Indicators::AddBatch(const Block* blocks, std::span<const uint32_t> rows, uint32_t* counts) {
  constexpr size_t kVectors = kBlockBytes / sizeof(Lanes);
  std::array<Lanes, 2 * kVectors> bytes{};
  for (size_t start = 0; start < rows.size(); start += kRowsInHalfByte) {
    std::array<Lanes, kVectors> halves{};
    for (const uint32_t row : rows.subspan(start, std::min(kRowsInHalfByte, rows.size() - start))) {
      for (size_t i = 0; i < kVectors; ++i) {
        Lanes lanes;
        std::memcpy(&lanes, &blocks[row].bytes[i * sizeof(Lanes)], sizeof(Lanes));
        halves[i] += lanes;
      }
    }
    for (size_t i = 0; i < kVectors; ++i) {
      bytes[i] += halves[i] & 0x0f;
      bytes[kVectors + i] += halves[i] >> 4;
    }
  }
  const auto totals = std::bit_cast<std::array<uint8_t, kBlockWidth>>(bytes);
  for (size_t i = 0; i < kBlockWidth; ++i) counts[i] += totals[i];
}

void Indicators::Count(std::span<const uint32_t> rows, std::span<uint32_t> counts) const {
  std::ranges::fill(counts, 0);
  for (size_t start = 0; start < rows.size(); start += kRowsInByte) {
    const auto batch = rows.subspan(start, std::min(kRowsInByte, rows.size() - start));
    for (size_t block = 0; block < block_count_; ++block)
      AddBatch(&blocks_[block * rows_], batch, &counts[block * kBlockWidth]);
  }
}

}  // namespace lyceum::inference
