#include "services/learning/trees/cut_trials.h"

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/trees/cut_trials.cc"
#include <hwy/foreach_target.h>  // Must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, kCutCount>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
constexpr FloatTag kFloats;
constexpr IntTag kInts;

// `Tally`, for one side of each cut.
template <Criterion kCriterion>
HWY_INLINE Floats WithClass(Floats sum, Ints rows, const Scoring& scoring) {
  if constexpr (kCriterion == Criterion::kGain)
    return hn::Add(sum, hn::GatherIndex(kFloats, scoring.n_log_n, rows));
  const Floats count = hn::ConvertTo(kFloats, rows);
  return kCriterion == Criterion::kGini ? hn::MulAdd(count, count, sum) : hn::Max(sum, count);
}

template <Criterion kCriterion>
HWY_INLINE Floats Purity(Floats sum, Ints rows, const Scoring& scoring) {
  if constexpr (kCriterion == Criterion::kGain)
    return hn::Sub(sum, hn::GatherIndex(kFloats, scoring.n_log_n, rows));
  if constexpr (kCriterion == Criterion::kCorrect) return sum;
  return hn::Div(sum, hn::ConvertTo(kFloats, hn::Max(rows, hn::Set(kInts, 1))));
}

template <Criterion kCriterion>
class CutLanes {
 public:
  HWY_INLINE CutLanes(const CutTrial& trial, size_t first_cut)
      : values_(trial.column->values),
        cuts_(hn::LoadU(kFloats, trial.cuts->data() + first_cut)),
        above_(hn::Set(kFloats, 2 * kMissing)),
        left_sum_(hn::Zero(kFloats)),
        right_sum_(left_sum_),
        class_on_right_(hn::Zero(kInts)),
        right_(class_on_right_) {}

  HWY_INLINE void Count(uint32_t row, Ints weight) {
    const Floats value = hn::Set(kFloats, values_[row]);
    const auto goes_right = hn::Gt(value, cuts_);
    above_ = hn::IfThenElse(goes_right, hn::Min(above_, value), above_);
    class_on_right_ =
        hn::Add(class_on_right_, hn::IfThenElseZero(hn::RebindMask(kInts, goes_right), weight));
  }

  HWY_INLINE void EndClass(Ints weight, const Scoring& scoring) {
    left_sum_ = WithClass<kCriterion>(left_sum_, hn::Sub(weight, class_on_right_), scoring);
    right_sum_ = WithClass<kCriterion>(right_sum_, class_on_right_, scoring);
    right_ = hn::Add(right_, class_on_right_);
    class_on_right_ = hn::Zero(kInts);
  }

  HWY_INLINE void KeepBest(const CutTrial& trial, const NodeRows& node, const Scoring& scoring) {
    const Ints left = hn::Sub(hn::Set(kInts, node.weight), right_);
    const Floats purity = hn::Add(Purity<kCriterion>(left_sum_, left, scoring),
                                  Purity<kCriterion>(right_sum_, right_, scoring));
    const Floats gain = hn::Mul(hn::Sub(purity, hn::Set(kFloats, static_cast<float>(node.purity))),
                                hn::Set(kFloats, 1 / static_cast<float>(node.weight)));
    const Floats gap =
        hn::Min(hn::Mul(hn::Sub(above_, cuts_), hn::Set(kFloats, trial.column->inverse_range)),
                hn::Set(kFloats, 1));
    const auto too_small = hn::Lt(hn::Min(left, right_), hn::Set(kInts, scoring.least_leaf_rows));
    const Floats merit =
        hn::IfThenElse(hn::RebindMask(kFloats, too_small), hn::Set(kFloats, NodeSplit::kImpossible),
                       hn::MulAdd(gap, hn::Set(kFloats, kWorthOfGap), gain));
    const Floats most = hn::MaxOfLanes(kFloats, merit);
    if (hn::GetLane(most) <= trial.best->merit) return;
    const size_t lane = hn::FindFirstTrue(kFloats, hn::Eq(merit, most));
    *trial.best = {.merit = hn::GetLane(most),
                   .gain = hn::ExtractLane(gain, lane),
                   .column = trial.column_index,
                   .below = hn::ExtractLane(cuts_, lane),
                   .above = hn::ExtractLane(above_, lane),
                   .left_weight = hn::ExtractLane(left, lane)};
  }

 private:
  const float* values_;
  Floats cuts_;
  Floats above_;  // The least value on the right.
  Floats left_sum_;
  Floats right_sum_;
  Ints class_on_right_;
  Ints right_;
};

// The trials are a pack and not an array, so that their lanes stay in registers.
template <size_t... kTrial, typename... Lanes>
HWY_INLINE void Sweep(const CutTrials& trials, const NodeRows& node, const Scoring& scoring,
                      std::index_sequence<kTrial...> /*indices*/, Lanes... lanes) {
  size_t next = 0;
  for (const ClassRun& run : node.runs) {
    for (; next < run.end; ++next) {
      const Sample& sample = node.samples[next];
      (lanes.Count(sample.row, hn::Set(kInts, sample.weight)), ...);
    }
    (lanes.EndClass(hn::Set(kInts, run.weight), scoring), ...);
  }
  (lanes.KeepBest(trials[kTrial], node, scoring), ...);
}

template <Criterion kCriterion, size_t... kTrial>
void RunWith(const CutTrials& trials, const NodeRows& node, const Scoring& scoring,
             std::index_sequence<kTrial...> indices) {
  for (size_t first_cut = 0; first_cut < kCutCount; first_cut += hn::Lanes(kFloats))
    Sweep(trials, node, scoring, indices, CutLanes<kCriterion>(trials[kTrial], first_cut)...);
}

void Run(const CutTrials& trials, const NodeRows& node, const Scoring& scoring) {
  constexpr std::make_index_sequence<kTrialsAtOnce> kIndices;
  if (scoring.uses_entropy()) {
    RunWith<Criterion::kGain>(trials, node, scoring, kIndices);
  } else if (scoring.criterion == Criterion::kGini) {
    RunWith<Criterion::kGini>(trials, node, scoring, kIndices);
  } else {
    RunWith<Criterion::kCorrect>(trials, node, scoring, kIndices);
  }
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

void RunTrials(const CutTrials& trials, const NodeRows& node, const Scoring& scoring) {
  LYCEUM_SIMD(Run)(trials, node, scoring);
}

}  // namespace lyceum::learning
#endif
