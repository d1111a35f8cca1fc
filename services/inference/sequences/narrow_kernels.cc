#include "services/inference/sequences/narrow_kernels.h"

#include <array>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/inference/sequences/narrow_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::sequences::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <size_t Lanes>
struct Narrow {
  static constexpr hn::CappedTag<double, Lanes> kTag = {};
  using Vector = hn::Vec<hn::CappedTag<double, Lanes>>;
  using Square = std::array<Vector, Lanes>;

  static HWY_INLINE Vector All(double number) { return hn::Set(kTag, number); }

  static HWY_INLINE Square RowsOf(const Padded& matrix, double nothing) {
    Square rows;
    for (size_t i = 0; i < Lanes; ++i)
      rows[i] = i < matrix.columns() ? hn::Load(kTag, matrix[i]) : All(nothing);
    return rows;
  }

  static HWY_INLINE Vector Spread(Vector vector, size_t lane) {
    const hn::CappedTag<int64_t, Lanes> indices;
    return hn::TableLookupLanes(vector, hn::IndicesFromVec(kTag, hn::Set(indices, lane)));
  }

  // With sums and products, or else with maxima and sums.
  template <bool IsSum>
  static HWY_INLINE Vector Times(Vector vector, const Square& rows) {
    Square terms;
    for (size_t i = 0; i < Lanes; ++i)
      terms[i] = IsSum ? Spread(vector, i) * rows[i] : Spread(vector, i) + rows[i];
    for (size_t half = Lanes / 2; half > 0; half /= 2) {
      for (size_t i = 0; i < half; ++i)
        terms[i] = IsSum ? terms[i] + terms[i + half] : hn::Max(terms[i], terms[i + half]);
    }
    return terms[0];
  }

  // What is carried from step to step is rescaled only when it has become small.
  static void Forward(const Padded& transitions, EmissionRows emissions, double* predicted,
                      Padded& filtered, double* totals, Extremes& extremes) {
    constexpr double kSmall = 0x1p-200;
    const Square rows = RowsOf(transitions, 0);
    const Vector padding = hn::IfThenZeroElse(hn::FirstN(kTag, transitions.columns()), All(1));
    Vector least = All(extremes.least);
    Vector least_positive = All(extremes.least_positive);
    Vector carried = hn::Load(kTag, predicted);
    double scale = 1;
    double* row = filtered[0];
    for (size_t step = 0; step < emissions.steps; ++step, row += Padded::kMultiple) {
      const Vector joint = carried * hn::Load(kTag, emissions.rows[step]);
      carried = Times<true>(joint, rows);
      const double total = hn::GetLane(hn::SumOfLanes(kTag, joint));
      totals[step] = total * scale;
      scale = 1 / total;
      hn::Store(joint * All(scale), kTag, row);
      const Vector next = carried * All(scale);
      least = hn::Min(least, next + padding);
      least_positive = hn::Min(least_positive, hn::IfThenElse(hn::Gt(next, All(0)), next, All(1)));
      if (HWY_UNLIKELY(total < kSmall)) {
        carried = next;
        scale = 1;
      }
    }
    hn::Store(carried * All(scale), kTag, predicted);
    extremes = {hn::GetLane(hn::MinOfLanes(kTag, least)),
                hn::GetLane(hn::MinOfLanes(kTag, least_positive))};
  }

  static void Backward(const Padded& transposed, EmissionRows emissions, const double* totals,
                       const Padded& filtered, Padded& weights, Padded& smoothed) {
    const Square rows = RowsOf(transposed, 0);
    Vector weight = hn::Load(kTag, weights[emissions.steps]);
    for (size_t step = emissions.steps; step-- > 0;) {
      const Vector forward = hn::Load(kTag, filtered[step]);
      const Vector fit = hn::Load(kTag, emissions.rows[step]) * All(1 / totals[step]);
      const Vector backward = Times<true>(weight, rows);
      weight = backward * hn::IfThenElseZero(hn::Gt(forward, All(0)), fit);
      hn::Store(weight, kTag, weights[step]);
      const Vector both = forward * backward;
      hn::Store(both / hn::SumOfLanes(kTag, both), kTag, smoothed[step]);
    }
  }

  static double Viterbi(const Padded& log_transitions, EmissionRows emissions, double* predicted,
                        Padded& scores) {
    const Square rows = RowsOf(log_transitions, kLogZero);
    Vector carried = hn::Load(kTag, predicted);
    double taken = 0;
    double* row = scores[0];
    for (size_t step = 0; step < emissions.steps; ++step, row += Padded::kMultiple) {
      Vector score = carried + hn::Load(kTag, emissions.rows[step]);
      if (HWY_UNLIKELY(hn::AllTrue(kTag, hn::Lt(score, All(kLowestScore))))) {
        const double best = hn::GetLane(hn::MaxOfLanes(kTag, score));
        if (best > kLogZero) score = score - All(best);
        taken += best;
      }
      hn::Store(score, kTag, row);
      carried = Times<false>(score, rows);
    }
    hn::Store(carried, kTag, predicted);
    return taken;
  }

  // The best predecessor of every state is found ahead, which leaves one look-up to wait for.
  static void TraceBack(const Padded& log_transposed, const Padded& scores, size_t steps,
                        uint32_t next, uint32_t* path) {
    const size_t states = scores.columns();
    if (next == states) {
      const double* const last = scores[--steps];
      path[steps] = next = std::max_element(last, last + states) - last;
    }
    HWY_ALIGN std::array<double, Lanes> column = {};
    Square rows;
    for (size_t from = 0; from < Lanes; ++from) {
      for (size_t to = 0; to < states; ++to) column[to] = log_transposed[to][from];
      rows[from] = hn::Load(kTag, column.data());
    }
    const hn::CappedTag<int64_t, Lanes> indices;
    HWY_ALIGN std::array<int64_t, kBlockSteps * Lanes> predecessors;
    for (size_t step = 0; step < steps; ++step) {
      const double* const score = scores[step];
      Vector most = All(score[0]) + rows[0];
      auto best = hn::Zero(indices);
      for (size_t from = 1; from < Lanes; ++from) {
        const Vector offer = All(score[from]) + rows[from];
        best = hn::IfThenElse(hn::RebindMask(indices, hn::Gt(offer, most)), hn::Set(indices, from),
                              best);
        most = hn::Max(most, offer);
      }
      hn::Store(best, indices, &predecessors[step * Lanes]);
    }
    for (size_t step = steps; step-- > 0;) path[step] = next = predecessors[step * Lanes + next];
  }
};

template <size_t Lanes = 2>
const NarrowKernels* Narrowest(size_t states) {
  if constexpr (Lanes <= HWY_MIN(hn::MaxLanes(hn::ScalableTag<double>()), Padded::kMultiple)) {
    using Own = Narrow<Lanes>;
    static constexpr NarrowKernels kKernels = {Own::Forward, Own::Backward, Own::Viterbi,
                                               Own::TraceBack};
    return states <= Lanes ? &kKernels : Narrowest<2 * Lanes>(states);
  }
  return nullptr;
}

const NarrowKernels* Choose(size_t states) { return Narrowest(states); }

}  // namespace
}  // namespace lyceum::sequences::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::sequences {

const NarrowKernels* NarrowKernelsFor(size_t states) { return LYCEUM_SIMD(Choose)(states); }

}  // namespace lyceum::sequences
#endif
