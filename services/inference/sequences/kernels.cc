#include "services/inference/sequences/kernels.h"

#include <array>
#include <cstring>

#include "services/core/simd.h"
#include "services/inference/sequences/narrow_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/inference/sequences/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::sequences::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, Padded::kMultiple> kDoubles;
constexpr size_t kLanes = hn::MaxLanes(kDoubles);
using Vector = hn::Vec<decltype(kDoubles)>;

HWY_INLINE Vector All(double number) { return hn::Set(kDoubles, number); }
HWY_INLINE Vector Get(const double* from) { return hn::Load(kDoubles, from); }
HWY_INLINE void Put(Vector vector, double* to) { hn::Store(vector, kDoubles, to); }

struct SumOfProducts {
  static constexpr double kNothing = 0;
  static HWY_INLINE Vector Join(Vector a, Vector b) { return a + b; }
  static HWY_INLINE Vector Step(Vector x, Vector y, Vector sum) { return hn::MulAdd(x, y, sum); }
};

struct MaxOfSums {
  static constexpr double kNothing = kLogZero;
  static HWY_INLINE Vector Join(Vector a, Vector b) { return hn::Max(a, b); }
  static HWY_INLINE Vector Step(Vector x, Vector y, Vector most) { return hn::Max(x + y, most); }
};

// A row vector, whose elements are `stride` apart, times a matrix.
struct Product {
  const double* factors;
  size_t stride;
  size_t count;
  const double* matrix;
  size_t width;
};

// `Vectors` of columns stay in registers. A narrow strip is summed in several `Chains`, so that no
// operation waits for the one before.
template <typename Ring, size_t Vectors, size_t Chains, typename Use>
HWY_INLINE void MultiplyStrip(const Product& product, size_t column, Use& use) {
  std::array<std::array<Vector, Vectors>, Chains> sums;
  for (auto& chain : sums) {
    for (Vector& sum : chain) sum = All(Ring::kNothing);
  }
  size_t row = 0;
  for (; row + Chains <= product.count; row += Chains) {
    for (size_t chain = 0; chain < Chains; ++chain) {
      const Vector factor = All(product.factors[(row + chain) * product.stride]);
      const double* const cells = product.matrix + (row + chain) * product.width + column;
      for (size_t v = 0; v < Vectors; ++v)
        sums[chain][v] = Ring::Step(factor, Get(cells + v * kLanes), sums[chain][v]);
    }
  }
  for (; row < product.count; ++row) {
    const Vector factor = All(product.factors[row * product.stride]);
    const double* const cells = product.matrix + row * product.width + column;
    for (size_t v = 0; v < Vectors; ++v)
      sums[0][v] = Ring::Step(factor, Get(cells + v * kLanes), sums[0][v]);
  }
  for (size_t v = 0; v < Vectors; ++v) {
    for (size_t half = Chains / 2; half > 0; half /= 2) {
      for (size_t chain = 0; chain < half; ++chain)
        sums[chain][v] = Ring::Join(sums[chain][v], sums[chain + half][v]);
    }
    use(column + v * kLanes, sums[0][v]);
  }
}

// Calls `use` with each vector of the result and its first column.
template <typename Ring, typename Use>
HWY_INLINE void Multiply(const Product& product, size_t columns, Use use) {
  size_t column = 0;
  for (; column + 7 * kLanes < columns; column += 8 * kLanes)
    MultiplyStrip<Ring, 8, 1>(product, column, use);
  for (; column + 2 * kLanes < columns; column += 3 * kLanes)
    MultiplyStrip<Ring, 3, 2>(product, column, use);
  for (; column < columns; column += kLanes) MultiplyStrip<Ring, 1, 4>(product, column, use);
}

// Lambdas do not take on the file's instruction set, so the uses of a product are classes.
struct StoreTo {
  HWY_INLINE void operator()(size_t column, Vector sum) const { Put(sum, row + column); }
  double* row;
};

struct AddTo {
  HWY_INLINE void operator()(size_t column, Vector sum) const {
    Put(Get(row + column) + sum, row + column);
  }
  double* row;
};

void Forward(const Padded& transitions, EmissionRows emissions, double* predicted, Padded& filtered,
             double* totals, Extremes& extremes) {
  const size_t states = transitions.columns();
  const size_t width = transitions.width();
  const double* const matrix = transitions[0];
  Vector least = All(extremes.least);
  Vector least_positive = All(extremes.least_positive);
  // Scaling comes after the product, so that the division runs beside it.
  Vector scale = All(1);
  double* row = filtered[0];
  for (size_t step = 0; step < emissions.steps; ++step, row += width) {
    const double* const emission = emissions.rows[step];
    Vector total = All(0);
    for (size_t i = 0; i < states; i += kLanes) {
      const Vector joint = Get(predicted + i) * Get(emission + i) * scale;
      Put(joint, row + i);
      total = total + joint;
    }
    total = hn::SumOfLanes(kDoubles, total);
    totals[step] = hn::GetLane(total);
    scale = All(1 / hn::GetLane(total));
    Multiply<SumOfProducts>({row, 1, states, matrix, width}, states, StoreTo{predicted});
    for (size_t i = 0; i < states; i += kLanes) {
      Put(Get(row + i) * scale, row + i);
      const Vector next = Get(predicted + i) * scale;
      least = hn::Min(
          least, hn::IfThenElse(hn::FirstN(kDoubles, HWY_MIN(states - i, kLanes)), next, All(1)));
      least_positive = hn::Min(least_positive, hn::IfThenElse(hn::Gt(next, All(0)), next, All(1)));
    }
  }
  for (size_t i = 0; i < states; i += kLanes) Put(Get(predicted + i) * scale, predicted + i);
  extremes = {hn::GetLane(hn::MinOfLanes(kDoubles, least)),
              hn::GetLane(hn::MinOfLanes(kDoubles, least_positive))};
}

struct Smoothing {
  HWY_INLINE void operator()(size_t i, Vector backward) const {
    const Vector forward = Get(filtered + i);
    Put(forward * backward, smoothed + i);
    // The weight of a state that cannot be reached would grow without bound.
    const Vector factor =
        hn::IfThenElseZero(hn::Gt(forward, All(0)), Get(emission + i) * All(scale));
    Put(backward * factor, weight + i);
  }

  const double* filtered;
  const double* emission;
  double scale;
  double* smoothed;
  double* weight;
};

void Backward(const Padded& transposed, EmissionRows emissions, const double* totals,
              const Padded& filtered, Padded& weights, Padded& smoothed) {
  const size_t states = transposed.columns();
  for (size_t step = emissions.steps; step-- > 0;) {
    double* const row = smoothed[step];
    Multiply<SumOfProducts>(
        {weights[step + 1], 1, states, transposed[0], transposed.width()}, states,
        Smoothing{filtered[step], emissions.rows[step], 1 / totals[step], row, weights[step]});
  }
  // Only rounding keeps a row from adding up to 1, but it would pile up over a long sequence.
  for (size_t step = 0; step < emissions.steps; ++step) {
    double* const row = smoothed[step];
    Vector total = All(0);
    for (size_t i = 0; i < states; i += kLanes) total = total + Get(row + i);
    total = hn::SumOfLanes(kDoubles, total);
    for (size_t i = 0; i < states; i += kLanes) Put(Get(row + i) / total, row + i);
  }
}

void OuterProducts(const Padded& filtered, const Padded& weights, size_t steps, Padded& sums) {
  const size_t width = sums.width();
  for (size_t state = 0; state < sums.columns(); ++state) {
    Multiply<SumOfProducts>({filtered[0] + state, width, steps, weights[1], width}, sums.columns(),
                            AddTo{sums[state]});
  }
}

double Viterbi(const Padded& log_transitions, EmissionRows emissions, double* predicted,
               Padded& scores) {
  const size_t states = log_transitions.columns();
  const size_t width = log_transitions.width();
  const double* const matrix = log_transitions[0];
  double taken = 0;
  double* row = scores[0];
  for (size_t step = 0; step < emissions.steps; ++step, row += width) {
    const double* const emission = emissions.rows[step];
    Vector most = All(kLogZero);
    for (size_t i = 0; i < states; i += kLanes) {
      const Vector score = Get(predicted + i) + Get(emission + i);
      Put(score, row + i);
      most = hn::Max(most, score);
    }
    if (HWY_UNLIKELY(hn::AllTrue(kDoubles, hn::Lt(most, All(kLowestScore))))) {
      const double best = hn::GetLane(hn::MaxOfLanes(kDoubles, most));
      for (size_t i = 0; i < states && best > kLogZero; i += kLanes)
        Put(Get(row + i) - All(best), row + i);
      taken += best;
    }
    Multiply<MaxOfSums>({row, 1, states, matrix, width}, states, StoreTo{predicted});
  }
  return taken;
}

void TraceBack(const Padded& log_transposed, const Padded& scores, size_t steps, uint32_t next,
               uint32_t* path) {
  const size_t states = scores.columns();
  for (size_t step = steps; step-- > 0;) {
    const double* const score = scores[step];
    const double* const into = log_transposed[next];
    Vector most = All(kLogZero);
    for (size_t i = 0; i < states; i += kLanes)
      most = hn::Max(most, Get(score + i) + Get(into + i));
    most = hn::MaxOfLanes(kDoubles, most);
    for (size_t i = 0; i < states; i += kLanes) {
      const intptr_t lane =
          hn::FindFirstTrue(kDoubles, hn::Eq(Get(score + i) + Get(into + i), most));
      if (lane < 0) continue;
      next = i + lane;
      break;
    }
    path[step] = next;
  }
}

void Densities(const Gaussians& gaussians, const double* points, size_t dimensions, size_t steps,
               Padded& rows, double* offsets) {
  for (size_t step = 0; step < steps; ++step, points += dimensions) {
    double* const row = rows[step];
    Vector most = All(kLogZero);
    for (size_t i = 0; i < rows.columns(); i += kLanes) {
      Vector squares = All(0);
      for (size_t d = 0; d < dimensions; ++d) {
        const Vector z = (All(points[d]) - Get(gaussians.means[d] + i)) *
                         Get(gaussians.inverse_deviations[d] + i);
        squares = hn::MulAdd(z, z, squares);
      }
      const Vector density = hn::MulAdd(All(-0.5), squares, Get(gaussians.log_peaks[0] + i));
      Put(density, row + i);
      most = hn::Max(most, density);
    }
    most = hn::MaxOfLanes(kDoubles, most);
    offsets[step] = hn::GetLane(most);
    for (size_t i = 0; i < rows.columns(); i += kLanes) Put(Get(row + i) - most, row + i);
  }
}

void Powers(Padded& rows, size_t steps) {
  // The square underflows as a true power would, where Highway's own just returns zero.
  constexpr double kLeastHalf = -700;
  for (size_t step = 0; step < steps; ++step) {
    for (size_t i = 0; i < rows.columns(); i += kLanes) {
      const Vector root =
          hn::Exp(kDoubles, hn::Max(Get(rows[step] + i) * All(0.5), All(kLeastHalf)));
      Put(root * root, rows[step] + i);
    }
  }
}

}  // namespace
}  // namespace lyceum::sequences::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::sequences {

void Padded::Copy(const double* from, size_t from_width, size_t rows, double* to,
                  size_t to_width) const {
  if (from_width == to_width) {
    std::memcpy(to, from, rows * to_width * sizeof(double));
  } else if (columns_ < kMultiple) {  // Too short to be worth a call for each row.
    for (size_t column = 0; column < columns_; ++column) {
      for (size_t row = 0; row < rows; ++row)
        to[row * to_width + column] = from[row * from_width + column];
    }
  } else {
    for (size_t row = 0; row < rows; ++row)
      std::copy_n(from + row * from_width, columns_, to + row * to_width);
  }
}

void ForwardBlock(const Padded& transitions, EmissionRows emissions, double* predicted,
                  Padded& filtered, double* totals, Extremes& extremes) {
  const NarrowKernels* const narrow = NarrowKernelsFor(filtered.columns());
  const auto kernel = narrow != nullptr ? narrow->forward : LYCEUM_SIMD(Forward);
  kernel(transitions, emissions, predicted, filtered, totals, extremes);
}

void BackwardBlock(const Padded& transposed, EmissionRows emissions, const double* totals,
                   const Padded& filtered, Padded& weights, Padded& smoothed) {
  const NarrowKernels* const narrow = NarrowKernelsFor(filtered.columns());
  const auto kernel = narrow != nullptr ? narrow->backward : LYCEUM_SIMD(Backward);
  kernel(transposed, emissions, totals, filtered, weights, smoothed);
}

void AddOuterProducts(const Padded& filtered, const Padded& weights, size_t steps, Padded& sums) {
  LYCEUM_SIMD(OuterProducts)(filtered, weights, steps, sums);
}

double ViterbiBlock(const Padded& log_transitions, EmissionRows emissions, double* predicted,
                    Padded& scores) {
  const NarrowKernels* const narrow = NarrowKernelsFor(scores.columns());
  const auto kernel = narrow != nullptr ? narrow->viterbi : LYCEUM_SIMD(Viterbi);
  return kernel(log_transitions, emissions, predicted, scores);
}

void TraceBackBlock(const Padded& log_transposed, const Padded& scores, size_t steps, uint32_t next,
                    uint32_t* path) {
  const NarrowKernels* const narrow = NarrowKernelsFor(scores.columns());
  const auto kernel = narrow != nullptr ? narrow->trace_back : LYCEUM_SIMD(TraceBack);
  kernel(log_transposed, scores, steps, next, path);
}

void LogDensities(const Gaussians& gaussians, const double* points, size_t dimensions, size_t steps,
                  Padded& rows, double* offsets) {
  LYCEUM_SIMD(Densities)(gaussians, points, dimensions, steps, rows, offsets);
}

void Exponentiate(Padded& rows, size_t steps) { LYCEUM_SIMD(Powers)(rows, steps); }

}  // namespace lyceum::sequences
#endif
