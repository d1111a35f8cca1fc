#include "services/learning/neural/kernels.h"

#include <array>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/neural/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> kFloats;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Vector = hn::Vec<hn::ScalableTag<float>>;

// These keep results away from denormal numbers, which are very slow on many processors.
constexpr float kLargestExponent = 30;
constexpr float kNegligible = 1e-18F;

HWY_INLINE Vector All(float number) { return hn::Set(kFloats, number); }

// A NaN becomes the lower bound.
HWY_INLINE Vector Within(float bound, Vector x) {
  return hn::IfThenElse(hn::Gt(x, All(-bound)), hn::Min(x, All(bound)), All(-bound));
}

HWY_INLINE Vector Sigmoid(Vector x) {
  return All(1) / (All(1) + hn::Exp(kFloats, hn::Neg(Within(kLargestExponent, x))));
}

HWY_INLINE Vector Flushed(Vector x) {
  return hn::IfThenZeroElse(hn::Lt(hn::Abs(x), All(kNegligible)), x);
}

HWY_INLINE auto IsColumn(size_t first, size_t columns) {
  return hn::FirstN(kFloats, HWY_MIN(columns - first, kLanes));
}

// In three passes, because short loops let the processor work on several rows at once.
void Softmax(Rows sums, size_t rows, size_t columns) {
  constexpr float kLargestSum = 1e30F;
  for (size_t row = 0; row < rows; ++row) {
    float* const sum = sums[row];
    Vector most = All(-kLargestSum);
    for (size_t i = 0; i < columns; i += kLanes) {
      const Vector bounded = Within(kLargestSum, hn::LoadU(kFloats, sum + i));
      most = hn::IfThenElse(IsColumn(i, columns), hn::Max(most, bounded), most);
    }
    most = hn::MaxOfLanes(kFloats, most);
    for (size_t i = 0; i < columns; i += kLanes) {
      const Vector bounded = Within(kLargestSum, hn::LoadU(kFloats, sum + i));
      hn::StoreU(Within(kLargestExponent, bounded - most), kFloats, sum + i);
    }
  }
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < columns; i += kLanes) {
      const Vector power = hn::Exp(kFloats, hn::LoadU(kFloats, sums[row] + i));
      hn::StoreU(hn::IfThenElseZero(IsColumn(i, columns), power), kFloats, sums[row] + i);
    }
  }
  for (size_t row = 0; row < rows; ++row) {
    float* const power = sums[row];
    Vector total = All(0);
    for (size_t i = 0; i < columns; i += kLanes) total += hn::LoadU(kFloats, power + i);
    total = hn::SumOfLanes(kFloats, total);
    for (size_t i = 0; i < columns; i += kLanes)
      hn::StoreU(hn::LoadU(kFloats, power + i) / total, kFloats, power + i);
  }
}

void ActivateRows(Activation activation, Rows sums, size_t rows, size_t columns) {
  if (activation == Activation::kSoftmax) return Softmax(sums, rows, columns);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < columns; i += kLanes) {
      Vector x = hn::LoadU(kFloats, sums[row] + i);
      if (activation == Activation::kRelu) {
        x = hn::Max(x, All(0));
      } else {
        x = activation == Activation::kSigmoid ? Sigmoid(x) : All(2) * Sigmoid(x + x) - All(1);
      }
      hn::StoreU(x, kFloats, sums[row] + i);
    }
  }
}

HWY_INLINE Vector SlopeAt(Activation activation, Vector value) {
  if (activation == Activation::kRelu) return hn::IfThenElseZero(hn::Gt(value, All(0)), All(1));
  return hn::NegMulAdd(value, value, activation == Activation::kSigmoid ? value : All(1));
}

void ScaleRows(Activation activation, ConstRows values, Rows errors, size_t rows, size_t columns) {
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < columns; i += kLanes) {
      const Vector slope = SlopeAt(activation, hn::LoadU(kFloats, values[row] + i));
      hn::StoreU(Flushed(slope * hn::LoadU(kFloats, errors[row] + i)), kFloats, errors[row] + i);
    }
  }
}

// Several vectors at once, because each addition to one of them waits for the one before.
template <size_t kVectors>
HWY_INLINE void AddPanels(ConstRows from, std::span<const uint32_t> chosen, size_t column,
                          size_t end, float* sum) {
  for (; column + kVectors * kLanes <= end; column += kVectors * kLanes) {
    std::array<Vector, kVectors> totals;
    for (size_t v = 0; v < kVectors; ++v) totals[v] = hn::LoadU(kFloats, sum + column + v * kLanes);
    for (const uint32_t row : chosen) {
      for (size_t v = 0; v < kVectors; ++v)
        totals[v] += hn::LoadU(kFloats, from[row] + column + v * kLanes);
    }
    for (size_t v = 0; v < kVectors; ++v) hn::StoreU(totals[v], kFloats, sum + column + v * kLanes);
  }
  if constexpr (kVectors > 1) AddPanels<kVectors / 2>(from, chosen, column, end, sum);
}

void AddChosenRows(ConstRows from, std::span<const uint32_t> chosen, size_t columns, float* sum) {
  AddPanels<8>(from, chosen, 0, Padded(columns), sum);
}

void AddScaledRow(float factor, const float* addend, size_t columns, float* sum) {
  for (size_t i = 0; i < columns; i += kLanes) {
    hn::StoreU(hn::MulAdd(All(factor), hn::LoadU(kFloats, addend + i), hn::LoadU(kFloats, sum + i)),
               kFloats, sum + i);
  }
}

void Update(const WeightUpdate update, size_t count, const float* gradient, float* weights,
            float* velocities, float* squares) {
  for (size_t i = 0; i < count; i += kLanes) {
    const Vector slope = hn::LoadU(kFloats, gradient + i);
    Vector step = Flushed(hn::MulAdd(All(update.momentum), hn::LoadU(kFloats, velocities + i),
                                     All(update.gain) * slope));
    hn::StoreU(step, kFloats, velocities + i);
    if (squares != nullptr) {
      const Vector fresh = hn::MulAdd(slope, slope, All(kNegligible));
      const Vector square = hn::MulAdd(All(update.square_memory), hn::LoadU(kFloats, squares + i),
                                       All(1 - update.square_memory) * fresh);
      hn::StoreU(square, kFloats, squares + i);
      step /= hn::Sqrt(square) + All(update.epsilon);
    }
    const Vector shrunk = Flushed(All(update.shrink) * hn::LoadU(kFloats, weights + i));
    hn::StoreU(hn::NegMulAdd(All(update.rate), step, shrunk), kFloats, weights + i);
  }
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

void Activate(Activation activation, Rows sums, size_t rows, size_t columns) {
  LYCEUM_SIMD(ActivateRows)(activation, sums, rows, columns);
}

void ScaleBySlope(Activation activation, ConstRows values, Rows errors, size_t rows,
                  size_t columns) {
  LYCEUM_SIMD(ScaleRows)(activation, values, errors, rows, columns);
}

void AddRows(ConstRows from, std::span<const uint32_t> chosen, size_t columns, float* sum) {
  LYCEUM_SIMD(AddChosenRows)(from, chosen, columns, sum);
}

void AddScaled(float factor, const float* addend, size_t columns, float* sum) {
  LYCEUM_SIMD(AddScaledRow)(factor, addend, columns, sum);
}

void UpdateWeights(const WeightUpdate& update, size_t count, const float* gradient, float* weights,
                   float* velocities, float* squares) {
  LYCEUM_SIMD(Update)(update, count, gradient, weights, velocities, squares);
}

}  // namespace lyceum::learning
#endif
