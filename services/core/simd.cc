#include "services/core/simd.h"

#include <algorithm>
#include <atomic>

namespace lyceum {
namespace {

std::atomic<SimdWidth> chosen = WidestSimd();

}  // namespace

SimdWidth WidestSimd() {
#ifdef __x86_64__
  __builtin_cpu_init();
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                        __builtin_cpu_supports("bmi2");
  const bool has_avx512 = __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (has_avx2) return has_avx512 ? SimdWidth::kAvx512 : SimdWidth::kAvx2;
#endif
  return SimdWidth::kBaseline;
}

SimdWidth ChosenSimd() { return chosen.load(std::memory_order_relaxed); }

void LimitSimd(SimdWidth width) { chosen = std::min(width, WidestSimd()); }

}  // namespace lyceum
