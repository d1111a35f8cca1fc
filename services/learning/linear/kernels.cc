#include "services/learning/linear/kernels.h"

#include <algorithm>
#include <array>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/linear/kernels.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<float>;
using Vector = hn::Vec<Lanes>;
// Enough sums at once to hide the latency of each.
constexpr size_t kSums = 8;

template <size_t Scores>
void ScoreStrip(const Block& block, const float* weights, size_t first_score) {
  const Lanes d;
  const size_t lanes = hn::Lanes(d);
  for (size_t row = 0; row < kBlockRows; row += kSums / Scores * lanes) {
    std::array<Vector, kSums> sums;
    for (Vector& sum : sums) sum = hn::Zero(d);
    for (size_t input = 0; input < block.input_count; ++input) {
      const float* const inputs = block.inputs + input * kBlockRows + row;
      const float* const own = weights + input * block.score_count + first_score;
      for (size_t i = 0; i < kSums; ++i) {
        sums[i] = hn::MulAdd(hn::LoadU(d, inputs + i / Scores * lanes), hn::Set(d, own[i % Scores]),
                             sums[i]);
      }
    }
    float* const scores = block.scores + first_score * kBlockRows + row;
    for (size_t i = 0; i < kSums; ++i)
      hn::StoreU(sums[i], d, scores + i % Scores * kBlockRows + i / Scores * lanes);
  }
}

template <size_t Scores>
void AddStripGradient(const Block& block, float* gradient, size_t first_score) {
  const Lanes d;
  const float* const slopes = block.scores + first_score * kBlockRows;
  for (size_t first = 0; first < block.input_count; first += kSums / Scores) {
    std::array<Vector, kSums> sums;
    for (Vector& sum : sums) sum = hn::Zero(d);
    for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
      for (size_t i = 0; i < kSums; ++i) {
        const size_t input = std::min(first + i / Scores, block.input_count - 1);
        sums[i] = hn::MulAdd(hn::LoadU(d, block.inputs + input * kBlockRows + row),
                             hn::LoadU(d, slopes + i % Scores * kBlockRows + row), sums[i]);
      }
    }
    for (size_t i = 0; i < kSums; ++i) {
      const size_t input = first + i / Scores;
      const float sum = hn::GetLane(hn::SumOfLanes(d, sums[i]));
      if (input < block.input_count)
        gradient[input * block.score_count + first_score + i % Scores] += sum;
    }
  }
}

void ScoreStrips(const Block& block, const float* weights) {
  size_t score = 0;
  for (; score + 4 <= block.score_count; score += 4) ScoreStrip<4>(block, weights, score);
  for (; score + 2 <= block.score_count; score += 2) ScoreStrip<2>(block, weights, score);
  if (score < block.score_count) ScoreStrip<1>(block, weights, score);
}

void AddStripGradients(const Block& block, float* gradient) {
  size_t score = 0;
  for (; score + 4 <= block.score_count; score += 4) AddStripGradient<4>(block, gradient, score);
  for (; score + 2 <= block.score_count; score += 2) AddStripGradient<2>(block, gradient, score);
  if (score < block.score_count) AddStripGradient<1>(block, gradient, score);
}

// The scores of as many rows as `D` has lanes, `Stride` apart. A lone score has a rival of 0.
template <typename D, size_t Stride>
struct Rows {
  using V = hn::Vec<D>;

  float* scores;
  size_t score_count;
  const float* targets;
  D d = {};

  V At(size_t score) const { return hn::LoadU(d, scores + score * Stride); }
  void Put(size_t score, V value) const { hn::StoreU(value, d, scores + score * Stride); }
  auto IsOwn(size_t score) const { return hn::Eq(hn::LoadU(d, targets), hn::Set(d, score)); }
  V Raised(V exponent) const { return hn::Exp(d, hn::Max(exponent, hn::Set(d, -30))); }

  V Logistic(V own, V best) const {
    V total = score_count == 1 ? Raised(hn::Neg(best)) : hn::Zero(d);
    for (size_t score = 0; score < score_count; ++score) {
      Put(score, Raised(hn::Sub(At(score), best)));
      total = hn::Add(total, At(score));
    }
    const V one = hn::Set(d, 1);
    const V share = hn::Div(one, total);
    for (size_t score = 0; score < score_count; ++score)
      Put(score, hn::MulSub(At(score), share, hn::IfThenElseZero(IsOwn(score), one)));
    return hn::Add(hn::Log(d, total), hn::Sub(best, own));
  }

  V AgainstTheRest(Loss loss) const {
    V total = hn::Zero(d);
    for (size_t score = 0; score < score_count; ++score) {
      const V sign = hn::IfThenElse(IsOwn(score), hn::Set(d, 1), hn::Set(d, -1));
      if (loss == Loss::kHinge) {
        const V shortfall = hn::Max(hn::NegMulAdd(sign, At(score), hn::Set(d, 1)), hn::Zero(d));
        Put(score, hn::IfThenElseZero(hn::Gt(shortfall, hn::Zero(d)), hn::Neg(sign)));
        total = hn::Add(total, shortfall);
      } else {
        const V error = hn::Sub(At(score), loss == Loss::kSquare ? sign : hn::LoadU(d, targets));
        Put(score, error);
        total = hn::MulAdd(hn::Mul(error, error), hn::Set(d, 0.5F), total);
      }
    }
    return total;
  }

  void ToSlopes(Loss loss, size_t row_count, LossSum& sum) const {
    V own = hn::Zero(d);
    V best = score_count == 1 ? own : At(0);
    for (size_t score = 0; score < score_count; ++score) {
      own = hn::IfThenElse(IsOwn(score), At(score), own);
      best = hn::Max(best, At(score));
    }
    const V losses = loss == Loss::kLogistic ? Logistic(own, best) : AgainstTheRest(loss);
    const auto counted = hn::FirstN(d, row_count);
    sum.loss += hn::GetLane(hn::SumOfLanes(d, hn::IfThenElseZero(counted, losses)));
    sum.right += hn::CountTrue(d, hn::And(counted, hn::Eq(own, best)));
  }
};

void ToBlockSlopes(Loss loss, const Block& block, const float* targets, size_t row_count,
                   LossSum& sum) {
  const size_t lanes = hn::Lanes(Lanes());
  for (size_t row = 0; row < row_count; row += lanes) {
    const Rows<Lanes, kBlockRows> rows{block.scores + row, block.score_count, targets + row};
    rows.ToSlopes(loss, std::min(lanes, row_count - row), sum);
  }
}

void ToRowSlopes(Loss loss, float* scores, size_t score_count, float target, LossSum& sum) {
  Rows<hn::CappedTag<float, 1>, 1>{scores, score_count, &target}.ToSlopes(loss, 1, sum);
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

void ScoreBlock(const Block& block, const float* weights) {
  LYCEUM_SIMD(ScoreStrips)(block, weights);
}

void AddBlockGradient(const Block& block, float* gradient) {
  LYCEUM_SIMD(AddStripGradients)(block, gradient);
}

void BlockSlopes(Loss loss, const Block& block, const float* targets, size_t row_count,
                 LossSum& sum) {
  LYCEUM_SIMD(ToBlockSlopes)(loss, block, targets, row_count, sum);
}

void RowSlopes(Loss loss, float* scores, size_t score_count, float target, LossSum& sum) {
  LYCEUM_SIMD(ToRowSlopes)(loss, scores, score_count, target, sum);
}

}  // namespace lyceum::learning
#endif
