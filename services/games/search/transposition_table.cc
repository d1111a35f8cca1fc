#include "services/games/search/transposition_table.h"

#include <algorithm>
#include <utility>

#include "services/core/huge_pages.h"

namespace lyceum::games {

void TranspositionTable::Reserve(uint64_t nodes, uint64_t max_bytes) {
  // Most nodes are leaves, which are not stored, and most others are met again. A larger table
  // costs more in cache misses than it saves in nodes.
  const size_t count =
      std::min(std::bit_ceil(nodes / 64 + 1), std::bit_floor(max_bytes / sizeof(Bucket)));
  if (count <= buckets_.size()) return;
  const size_t bytes = count * sizeof(Bucket);
  decltype(memory_) memory(AllocateTable(bytes), &std::free);
  if (memory == nullptr) return;
  const std::span grown(static_cast<Bucket*>(memory.get()), count);
  std::ranges::uninitialized_value_construct(grown);
  std::swap(memory_, memory);
  for (const Bucket& bucket : std::exchange(buckets_, grown)) {
    for (const Slot& slot : bucket.slots) {
      if (slot.data != 0) Store(slot.check ^ slot.data, std::bit_cast<Entry>(slot.data.load()));
    }
  }
}

}  // namespace lyceum::games
