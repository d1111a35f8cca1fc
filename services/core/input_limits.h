// Limits on input that hold for every service. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace lyceum {

inline constexpr size_t kMebibyte = size_t{1} << 20;

// One input file, after decompression.
inline constexpr size_t kMaxSourceBytes = 256 * kMebibyte;
// Bounds the recursion of everything that walks a parsed tree.
inline constexpr size_t kMaxNesting = 500;
inline constexpr size_t kMaxTokenBytes = 1000;
inline constexpr size_t kMaxDiagnostics = 100;
inline constexpr size_t kMaxTraceSteps = 10'000;
inline constexpr size_t kMaxTraceTextBytes = 1000;

}  // namespace lyceum
