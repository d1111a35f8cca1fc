#pragma once

#include <cstdint>
#include <random>

#include "services/core/context.h"

namespace lyceum {

// The request's seed, or else one from the system, which the reply should return.
inline uint64_t SeedOrFresh(const Context& context) {
  if (const std::optional<uint64_t> seed = context.seed()) return *seed;
  std::random_device system;
  // 53 bits survive a client that reads JSON numbers as doubles.
  return (uint64_t{system()} << 32 | system()) >> 11;
}

}  // namespace lyceum
