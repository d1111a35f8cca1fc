#pragma once

#include <gtest/gtest.h>

#include "services/core/simd.h"

namespace lyceum::learning {

// A fixture whose tests run once for each width of vector.
class AtEveryWidth : public testing::TestWithParam<SimdWidth> {
 public:
  static auto Widths() {
    return testing::Values(SimdWidth::kBaseline, SimdWidth::kAvx2, SimdWidth::kAvx512);
  }

 protected:
  void SetUp() override { LimitSimd(GetParam()); }
  void TearDown() override { LimitSimd(WidestSimd()); }
};

}  // namespace lyceum::learning
