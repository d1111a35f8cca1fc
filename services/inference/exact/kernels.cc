#include "services/inference/exact/kernels.h"

#include <algorithm>
#include <cmath>

#include "services/core/simd.h"
#include "services/inference/networks/network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/inference/exact/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::inference::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr size_t kLanes = hn::MaxLanes(hn::ScalableTag<double>());

template <size_t kWidth>
constexpr hn::CappedTag<double, kWidth> kDoubles;

enum class Fold : uint8_t { kReplace, kTimes, kPlus, kMax, kLogPlus };

// NOLINTBEGIN(*-cast*): it takes a substituted `kFold` for a cast.
template <Fold kFold>
constexpr size_t kWidest = kFold == Fold::kLogPlus ? 1 : kLanes;

template <Fold kFold, typename Vector>
HWY_INLINE Vector Apply(Vector old, Vector added) {
  if constexpr (kFold == Fold::kReplace) return added;
  if constexpr (kFold == Fold::kTimes) return old * added;
  if constexpr (kFold == Fold::kPlus) return old + added;
  if constexpr (kFold == Fold::kMax) return hn::Max(old, added);
  const double high = hn::GetLane(hn::Max(old, added));
  const double gap = hn::GetLane(hn::Min(old, added)) - high;
  // A gap between two zeros is NaN, and fails this test too.
  return hn::Set(hn::DFromV<Vector>(), gap > -40 ? high + std::log1p(std::exp(gap)) : high);
}

template <Fold kFold>
HWY_INLINE void FoldOne(double added, double* to) {
  hn::StoreU(Apply<kFold>(hn::LoadU(kDoubles<1>, to), hn::Set(kDoubles<1>, added)), kDoubles<1>,
             to);
}

// These three finish with ever narrower vectors. A masked store would stall the next run's load.
template <Fold kFold, size_t kWidth = kWidest<kFold>>
HWY_INLINE void FoldEach(const double* from, double* to, size_t count) {
  constexpr auto kTag = kDoubles<kWidth>;
  size_t i = 0;
  for (; i + kWidth <= count; i += kWidth) {
    hn::StoreU(Apply<kFold>(hn::LoadU(kTag, to + i), hn::LoadU(kTag, from + i)), kTag, to + i);
  }
  if constexpr (kWidth > 1) FoldEach<kFold, kWidth / 2>(from + i, to + i, count % kWidth);
}

template <Fold kFold, size_t kWidth = kWidest<kFold>>
HWY_INLINE void FoldOneIntoAll(double added, double* to, size_t count) {
  constexpr auto kTag = kDoubles<kWidth>;
  size_t i = 0;
  for (; i + kWidth <= count; i += kWidth) {
    hn::StoreU(Apply<kFold>(hn::LoadU(kTag, to + i), hn::Set(kTag, added)), kTag, to + i);
  }
  if constexpr (kWidth > 1) FoldOneIntoAll<kFold, kWidth / 2>(added, to + i, count % kWidth);
}

template <Fold kFold, size_t kWidth = kWidest<kFold>>
HWY_INLINE double FoldAllIntoOne(const double* from, size_t count, double result) {
  constexpr auto kTag = kDoubles<kWidth>;
  if (count >= kWidth) {
    auto lanes = hn::LoadU(kTag, from);
    for (size_t i = kWidth; i + kWidth <= count; i += kWidth) {
      lanes = Apply<kFold>(lanes, hn::LoadU(kTag, from + i));
    }
    lanes = kFold == Fold::kMax ? hn::MaxOfLanes(kTag, lanes) : hn::SumOfLanes(kTag, lanes);
    FoldOne<kFold>(hn::GetLane(lanes), &result);
  }
  if constexpr (kWidth > 1) {
    return FoldAllIntoOne<kFold, kWidth / 2>(from + count - count % kWidth, count % kWidth, result);
  }
  return result;
}
// NOLINTEND(*-cast*)

template <Fold kFold>
void Absorb(const Sweep::Walk walk, double* block, size_t cells) {
  const uint32_t* start = walk.starts;
  if (walk.run == 1) {
    for (size_t i = 0; i < cells; ++i) FoldOne<kFold>(walk.values[start[i]], block + i);
  } else if (walk.is_constant) {
    for (size_t i = 0; i < cells; i += walk.run) {
      FoldOneIntoAll<kFold>(walk.values[*start++], block + i, walk.run);
    }
  } else {
    for (size_t i = 0; i < cells; i += walk.run) {
      FoldEach<kFold>(walk.values + *start++, block + i, walk.run);
    }
  }
}

template <Fold kFold>
void Emit(const Sweep::Walk walk, const double* block, size_t cells) {
  const uint32_t* start = walk.starts;
  if (walk.run == 1) {
    for (size_t i = 0; i < cells; ++i) FoldOne<kFold>(block[i], walk.values + start[i]);
  } else if (walk.is_constant) {
    for (size_t i = 0; i < cells; i += walk.run) {
      double& result = walk.values[*start++];
      result = FoldAllIntoOne<kFold>(block + i, walk.run, result);
    }
  } else {
    for (size_t i = 0; i < cells; i += walk.run) {
      FoldEach<kFold>(block + i, walk.values + *start++, walk.run);
    }
  }
}

void RunBlock(Arithmetic arithmetic, const Sweep::Walk* walks, size_t count, size_t inputs,
              double* block, size_t cells) {
  const bool is_linear = arithmetic == Arithmetic::kSum;
  if (inputs == 0) FoldOneIntoAll<Fold::kReplace>(is_linear ? 1 : 0, block, cells);
  for (size_t i = 0; i < count; ++i) {
    if (i == 0 && inputs > 0) {
      Absorb<Fold::kReplace>(walks[i], block, cells);
    } else if (i < inputs) {
      (is_linear ? Absorb<Fold::kTimes> : Absorb<Fold::kPlus>)(walks[i], block, cells);
    } else if (arithmetic == Arithmetic::kLogSum) {
      Emit<Fold::kLogPlus>(walks[i], block, cells);
    } else {
      (is_linear ? Emit<Fold::kPlus> : Emit<Fold::kMax>)(walks[i], block, cells);
    }
  }
}

double LargestOf(const double* values, size_t count) {
  return FoldAllIntoOne<Fold::kMax>(values, count, kLogZero);
}

void MultiplyEach(double* values, size_t count, double factor) {
  FoldOneIntoAll<Fold::kTimes>(factor, values, count);
}

void DivideEach(const double* dividends, double* divisors, size_t count, double factor) {
  constexpr auto kTag = kDoubles<kLanes>;
  size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const auto divisor = hn::LoadU(kTag, divisors + i);
    // Where a divisor is zero, so is its dividend.
    const auto safe = hn::IfThenElse(hn::Eq(divisor, hn::Zero(kTag)), hn::Set(kTag, 1), divisor);
    hn::StoreU(hn::LoadU(kTag, dividends + i) / safe * hn::Set(kTag, factor), kTag, divisors + i);
  }
  for (; i < count; ++i) divisors[i] = divisors[i] == 0 ? 0 : dividends[i] / divisors[i] * factor;
}

}  // namespace
}  // namespace lyceum::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::inference {

void SweepBlock(Arithmetic arithmetic, std::span<const Sweep::Walk> walks, size_t inputs,
                std::span<double> block) {
  LYCEUM_SIMD(RunBlock)(arithmetic, walks.data(), walks.size(), inputs, block.data(), block.size());
}

double Largest(std::span<const double> values) {
  return LYCEUM_SIMD(LargestOf)(values.data(), values.size());
}

void MultiplyAll(std::span<double> values, double factor) {
  LYCEUM_SIMD(MultiplyEach)(values.data(), values.size(), factor);
}

void DivideInto(const double* dividends, std::span<double> divisors, double factor) {
  LYCEUM_SIMD(DivideEach)(dividends, divisors.data(), divisors.size(), factor);
}

}  // namespace lyceum::inference
#endif
