#pragma once

#include <cstdint>

namespace lyceum {

// How a piece of work ended. The numbers are those of the API's `Outcome`.
enum class Outcome : uint8_t {
  kSolved = 1,
  kSolvedOptimally = 2,
  kUnsolvable = 3,  // Only after an exhaustive search or a proof.
  kGaveUp = 4,      // The work budget ran out, or an incomplete method failed.
  kOutOfTime = 5,
  kOutOfMemory = 6,
  kCancelled = 7,
};

}  // namespace lyceum
