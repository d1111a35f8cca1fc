// Chooses among the copies of a Highway kernel that are compiled for each vector width. Highway's
// own dispatch is in a shared library that spends 3.5 ms measuring a timer whenever it is loaded,
// which every worker would pay. So Lyceum uses Highway's headers alone.
#pragma once

#include <cstdint>
#include <type_traits>

namespace lyceum {

enum class SimdWidth : uint8_t { kBaseline, kAvx2, kAvx512 };

// The widest that the processor has.
SimdWidth WidestSimd();
// The one that kernels run at.
SimdWidth ChosenSimd();
// For tests. A width that the processor lacks stands for its widest.
void LimitSimd(SimdWidth width);

template <typename Function>
Function* PickSimd(Function* baseline, std::type_identity_t<Function*> avx2,
                   std::type_identity_t<Function*> avx512) {
  const SimdWidth width = ChosenSimd();
  if (width == SimdWidth::kAvx512) return avx512;
  return width == SimdWidth::kAvx2 ? avx2 : baseline;
}

}  // namespace lyceum

// In place of HWY_EXPORT and HWY_DYNAMIC_DISPATCH.
#define LYCEUM_SIMD(function)                                                   \
  ::lyceum::PickSimd(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_AVX2(function), \
                     HWY_CHOOSE_AVX3(function))
