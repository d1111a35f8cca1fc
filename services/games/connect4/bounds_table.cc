#include "services/games/connect4/bounds_table.h"

#include <sys/mman.h>

#include <utility>

namespace lyceum::games::connect4 {

bool BoundsTable::Grow(uint64_t max_bytes) {
  constexpr uint64_t kGrowth = 8;
  const uint64_t bytes = std::min(kGrowth * buckets_.size_bytes(), std::bit_floor(max_bytes));
  if (bytes <= buckets_.size_bytes()) return false;
  void* const memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return false;
  // With small pages, nearly every look-up would also miss the address translation cache.
  madvise(memory, bytes, MADV_HUGEPAGE);
  // Reading a fresh page and then writing it would fault twice.
  madvise(memory, bytes, MADV_POPULATE_WRITE);

  const std::span<Bucket> old =
      std::exchange(buckets_, {static_cast<Bucket*>(memory), bytes / sizeof(Bucket)});
  const int old_shift = std::exchange(index_shift_, 64 - std::countr_zero(buckets_.size()));
  for (size_t index = 0; index < old.size(); ++index) {
    for (const uint64_t entry : {old[index].costly, old[index].recent}) {
      if (entry != 0) Put(index << old_shift | (entry & ~kDataMask) >> kLeastIndexBits, entry);
    }
  }
  Release(old);
  return true;
}

void BoundsTable::Release(std::span<Bucket> buckets) {
  if (buckets.data() != smallest_.data()) munmap(buckets.data(), buckets.size_bytes());
}

}  // namespace lyceum::games::connect4
