#include "services/learning/neural/product.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/neural/product.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> kFloats;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Vector = hn::Vec<hn::ScalableTag<float>>;
template <size_t kVectors>
using Sums = std::array<Vector, kVectors>;

// A tile's sums fill the registers, and a block of `right` fills the first-level cache.
constexpr size_t kDenseVectors = kLanes == 16 ? 4 : 2;
constexpr size_t kDenseDepth = 128;
constexpr size_t kSparseVectors = 8;
constexpr size_t kSparseDepth = 64;

template <size_t kVectors>
HWY_INLINE void Begin(const Product& block, size_t row, size_t column, Sums<kVectors>& sums) {
  if (block.start.data == nullptr) {
    for (size_t v = 0; v < kVectors; ++v) sums[v] = hn::Zero(kFloats);
    return;
  }
  const float* const start = block.start[row] + column;
  for (size_t v = 0; v < kVectors; ++v) sums[v] = hn::LoadU(kFloats, start + v * kLanes);
}

template <size_t kVectors>
HWY_INLINE void Finish(const Product& block, size_t row, size_t column, Sums<kVectors>& sums) {
  const Vector zero = hn::Zero(kFloats);
  if (block.rectify) {
    for (size_t v = 0; v < kVectors; ++v) sums[v] = hn::Max(sums[v], zero);
  }
  if (block.gate.data != nullptr) {
    const float* const gate = block.gate[row] + column;
    for (size_t v = 0; v < kVectors; ++v)
      sums[v] = hn::IfThenElseZero(hn::Gt(hn::LoadU(kFloats, gate + v * kLanes), zero), sums[v]);
  }
  float* const out = block.out[row] + column;
  for (size_t v = 0; v < kVectors; ++v) hn::StoreU(sums[v], kFloats, out + v * kLanes);
}

template <size_t kVectors>
HWY_INLINE void AddTerm(float left, const float* right, Sums<kVectors>& sums) {
  const Vector factor = hn::Set(kFloats, left);
  for (size_t v = 0; v < kVectors; ++v)
    sums[v] = hn::MulAdd(factor, hn::LoadU(kFloats, right + v * kLanes), sums[v]);
}

template <size_t kRows, size_t kVectors>
HWY_NOINLINE void DensePanel(const Product& block, size_t row, size_t column) {
  for (; row + kRows <= block.rows; row += kRows) {
    std::array<Sums<kVectors>, kRows> sums;
#pragma GCC unroll 6
    for (size_t r = 0; r < kRows; ++r) Begin(block, row + r, column, sums[r]);
    const ConstRows left = block.left.From(row);
    const ConstRows right = block.right.From(0, column);
    // Each tile fetches a part of the next panel, whose rows are too short for the processor to.
    const size_t ahead = kVectors * kLanes + row / kRows % kVectors * kLanes;
    for (size_t k = 0; k < block.depth; ++k) {
      __builtin_prefetch(right[k] + ahead, 0, 2);
#pragma GCC unroll 6
      for (size_t r = 0; r < kRows; ++r) AddTerm(left[r][k], right[k], sums[r]);
    }
#pragma GCC unroll 6
    for (size_t r = 0; r < kRows; ++r) Finish(block, row + r, column, sums[r]);
  }
  if constexpr (kRows > 1) DensePanel<kRows / 3 + kRows % 3 / 2, kVectors>(block, row, column);
}

// A bit for each of at most 64 numbers.
HWY_INLINE uint64_t NonZeros(const float* numbers, size_t count) {
  uint64_t bits = 0;
  size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    uint64_t some = 0;
    hn::StoreMaskBits(kFloats, hn::Ne(hn::LoadU(kFloats, numbers + i), hn::Zero(kFloats)),
                      reinterpret_cast<uint8_t*>(&some));
    bits |= some << i;
  }
  for (; i < count; ++i) bits |= static_cast<uint64_t>(numbers[i] != 0) << i;
  return bits;
}

template <size_t kVectors>
HWY_NOINLINE void SparsePanel(const Product& block, size_t column) {
  const ConstRows right = block.right.From(0, column);
  uint64_t next_bits = NonZeros(block.left[0], block.depth);
  for (size_t row = 0; row < block.rows; ++row) {
    const float* const left = block.left[row];
    uint64_t bits = next_bits;
    // A row ahead, so that the end of the loop is known long before the sums are.
    if (row + 1 < block.rows) next_bits = NonZeros(block.left[row + 1], block.depth);
    Sums<kVectors> sums;
    Begin(block, row, column, sums);
    for (; bits != 0; bits &= bits - 1) {
      const size_t k = std::countr_zero(bits);
      AddTerm(left[k], right[k], sums);
    }
    Finish(block, row, column, sums);
  }
}

template <bool kIsSparse, size_t kVectors>
void Panels(const Product& block, size_t column) {
  for (; column + kVectors * kLanes <= Padded(block.columns); column += kVectors * kLanes) {
    if constexpr (kIsSparse) {
      SparsePanel<kVectors>(block, column);
    } else {
      DensePanel<6, kVectors>(block, 0, column);
    }
  }
  if constexpr (kVectors > 1) Panels<kIsSparse, kVectors / 2>(block, column);
}

// Judges by a sample. A term costs more alone than in a tile, and more still in a narrow product.
bool SkippingPays(const Product& product) {
  constexpr size_t kSampledRows = 8;
  if (product.rows < 4) return true;
  const size_t depth = std::min(product.depth, kSparseDepth);
  size_t terms = 0;
  for (size_t i = 0; i < kSampledRows; ++i) {
    const float* const row = product.left[i * product.rows / kSampledRows];
    terms += std::popcount(NonZeros(row + (product.depth - depth) * i / kSampledRows, depth));
  }
  const size_t percent = product.columns >= kSparseVectors * kLanes ? 55 : 20;
  return 100 * terms < percent * kSampledRows * depth;
}

void MultiplyInBlocks(const Product& product) {
  if (product.rows == 0) return;
  const bool is_sparse = SkippingPays(product);
  size_t done = 0;
  do {
    Product block = product;
    block.depth = std::min(product.depth - done, is_sparse ? kSparseDepth : kDenseDepth);
    block.left = product.left.From(0, done);
    block.right = product.right.From(done);
    if (done > 0) block.start = product.out;
    done += block.depth;
    if (done < product.depth) {
      block.rectify = false;
      block.gate = {};
    }
    is_sparse ? Panels<true, kSparseVectors>(block, 0) : Panels<false, kDenseVectors>(block, 0);
  } while (done < product.depth);
}

void TransposeByFours(ConstRows from, size_t rows, size_t columns, Rows to) {
  for (size_t column = 0; column < columns; column += kLanes) {
    const size_t width = std::min(kLanes, columns - column);
    size_t row = 0;
    for (; width == kLanes && row + 4 <= rows; row += 4) {
      const ConstRows four = from.From(row, column);
      HWY_ALIGN std::array<float, 4 * kLanes> mixed;
      hn::StoreInterleaved4(hn::LoadU(kFloats, four[0]), hn::LoadU(kFloats, four[1]),
                            hn::LoadU(kFloats, four[2]), hn::LoadU(kFloats, four[3]), kFloats,
                            mixed.data());
      for (size_t i = 0; i < kLanes; ++i)
        std::memcpy(to[column + i] + row, &mixed[4 * i], 4 * sizeof(float));
    }
    for (; row < rows; ++row) {
      for (size_t i = column; i < column + width; ++i) to[i][row] = from[row][i];
    }
  }
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {

void Multiply(const Product& product) { LYCEUM_SIMD(MultiplyInBlocks)(product); }

void Transpose(ConstRows from, size_t rows, size_t columns, Rows to) {
  LYCEUM_SIMD(TransposeByFours)(from, rows, columns, to);
}

}  // namespace lyceum::learning
#endif
