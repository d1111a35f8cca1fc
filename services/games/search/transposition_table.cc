#include "services/games/search/transposition_table.h"

#include <algorithm>
#include <utility>

namespace lyceum::games {

void TranspositionTable::Reserve(uint64_t nodes, uint64_t max_bytes) {
  // Most nodes are leaves, which are not stored.
  const size_t count =
      std::min(std::bit_ceil(nodes / 8 + 1), std::bit_floor(max_bytes / sizeof(Bucket)));
  if (count <= buckets_.size()) return;
  for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(count))) {
    for (const Slot& slot : bucket.slots) {
      if (slot.data != 0) Store(slot.check ^ slot.data, std::bit_cast<Entry>(slot.data.load()));
    }
  }
}

}  // namespace lyceum::games
