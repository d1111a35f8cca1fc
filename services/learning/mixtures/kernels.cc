#include "services/learning/mixtures/kernels.h"

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/mixtures/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<double> kDoubles;
constexpr size_t kWidth = hn::MaxLanes(kDoubles);
using Doubles = hn::Vec<hn::ScalableTag<double>>;

// So many sums are in flight, to hide the time that one addition takes.
constexpr size_t kChains = 4;
// A smaller share would bring denormal numbers, which are very slow on many processors.
constexpr double kLeastLogShare = -200;

HWY_INLINE Doubles At(const BlockColumn& column, size_t row) {
  return hn::Load(kDoubles, &column[row]);
}

void CentreRows(std::span<const BlockColumn> values, const double* means, size_t rows,
                BlockColumn* centred) {
  for (size_t i = 0; i < values.size(); ++i) {
    const Doubles mean = hn::Set(kDoubles, means[i]);
    for (size_t row = 0; row < rows; row += kWidth)
      hn::Store(At(values[i], row) - mean, kDoubles, &centred[i][row]);
  }
}

void AddSquares(const BlockColumn* centred, uint32_t variable, std::span<const uint32_t> parents,
                const double* weights, double factor, size_t rows, BlockColumn& sums) {
  for (size_t row = 0; row < rows; row += kChains * kWidth) {
    std::array<Doubles, kChains> left;
    for (size_t k = 0; k < kChains; ++k) left[k] = At(centred[variable], row + k * kWidth);
    for (size_t i = 0; i < parents.size(); ++i) {
      const Doubles weight = hn::Set(kDoubles, weights[i]);
      for (size_t k = 0; k < kChains; ++k)
        left[k] = hn::NegMulAdd(weight, At(centred[parents[i]], row + k * kWidth), left[k]);
    }
    for (size_t k = 0; k < kChains; ++k) {
      const size_t at = row + k * kWidth;
      hn::Store(hn::MulAdd(left[k] * hn::Set(kDoubles, factor), left[k], At(sums, at)), kDoubles,
                &sums[at]);
    }
  }
}

void Normalise(std::span<BlockColumn> logarithms, size_t rows, BlockColumn& log_sums) {
  for (size_t row = 0; row < rows; row += kWidth) {
    Doubles most = At(logarithms.front(), row);
    for (const BlockColumn& column : logarithms) most = hn::Max(most, At(column, row));
    Doubles sum = hn::Zero(kDoubles);
    for (BlockColumn& column : logarithms) {
      const Doubles share =
          hn::Exp(kDoubles, hn::Max(At(column, row) - most, hn::Set(kDoubles, kLeastLogShare)));
      hn::Store(share, kDoubles, &column[row]);
      sum = sum + share;
    }
    const Doubles scale = hn::Set(kDoubles, 1) / sum;
    for (BlockColumn& column : logarithms)
      hn::Store(At(column, row) * scale, kDoubles, &column[row]);
    hn::Store(most + hn::Log(kDoubles, sum), kDoubles, &log_sums[row]);
  }
}

// Adds the dot products of `column` with `kCount` neighbouring others.
template <size_t kCount>
HWY_INLINE void AddDots(const BlockColumn& column, const BlockColumn* others, double* totals) {
  std::array<Doubles, kCount> sums;
  for (size_t k = 0; k < kCount; ++k) sums[k] = hn::Zero(kDoubles);
  for (size_t row = 0; row < kBlockRows; row += kWidth) {
    const Doubles value = At(column, row);
    for (size_t k = 0; k < kCount; ++k) sums[k] = hn::MulAdd(value, At(others[k], row), sums[k]);
  }
  for (size_t k = 0; k < kCount; ++k) totals[k] += hn::GetLane(hn::SumOfLanes(kDoubles, sums[k]));
}

void AddSums(std::span<const BlockColumn> centred, const BlockColumn& weights, double* sums,
             double* products, bool has_pairs) {
  BlockColumn weighted;
  for (size_t i = 0; i < centred.size(); ++i) {
    AddDots<1>(weights, &centred[i], &sums[i]);
    for (size_t row = 0; row < kBlockRows; row += kWidth)
      hn::Store(At(weights, row) * At(centred[i], row), kDoubles, &weighted[row]);
    double* const column = has_pairs ? products + i * centred.size() : products;
    size_t other = has_pairs ? 0 : i;
    for (; other + kChains <= i + 1; other += kChains)
      AddDots<kChains>(weighted, &centred[other], &column[other]);
    for (; other <= i; ++other) AddDots<1>(weighted, &centred[other], &column[other]);
  }
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

void Centre(std::span<const BlockColumn> values, const double* means, size_t rows,
            BlockColumn* centred) {
  LYCEUM_SIMD(CentreRows)(values, means, rows, centred);
}

void AddSquaredResiduals(const BlockColumn* centred, uint32_t variable,
                         std::span<const uint32_t> parents, const double* weights, double factor,
                         size_t rows, BlockColumn& sums) {
  LYCEUM_SIMD(AddSquares)(centred, variable, parents, weights, factor, rows, sums);
}

void ToShares(std::span<BlockColumn> logarithms, size_t rows, BlockColumn& log_sums) {
  LYCEUM_SIMD(Normalise)(logarithms, rows, log_sums);
}

void AddMoments(std::span<const BlockColumn> centred, const BlockColumn& weights,
                Eigen::VectorXd& sums, Eigen::MatrixXd& products) {
  LYCEUM_SIMD(AddSums)(centred, weights, sums.data(), products.data(), products.cols() > 1);
}

}  // namespace lyceum::learning
#endif
