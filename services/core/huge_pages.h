#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace lyceum {

// Memory for a large table, aligned to a cache line, to be released with `std::free`; null if there
// is none. With small pages, nearly every look-up would also miss the address translation cache.
inline void* AllocateTable(size_t bytes) {
  constexpr size_t kCacheLine = 64;
  constexpr size_t kHugePage = 2 << 20;
  const size_t alignment = bytes < kHugePage ? kCacheLine : kHugePage;
  const size_t rounded = (std::max<size_t>(bytes, 1) + alignment - 1) / alignment * alignment;
  void* const memory = std::aligned_alloc(alignment, rounded);
  if (memory != nullptr && alignment == kHugePage) madvise(memory, rounded, MADV_HUGEPAGE);
  return memory;
}

}  // namespace lyceum
