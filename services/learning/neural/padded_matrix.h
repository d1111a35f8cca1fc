// Rows that are padded to whole cache lines, so that a kernel of any width needs no remainder loop.
#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <vector>

namespace lyceum::learning {

inline constexpr size_t kFloatsPerLine = 16;

using AlignedFloats =
    std::vector<float, boost::alignment::aligned_allocator<float, kFloatsPerLine * sizeof(float)>>;

constexpr size_t Padded(size_t columns) {
  return (columns + kFloatsPerLine - 1) / kFloatsPerLine * kFloatsPerLine;
}

// Rows that lie a power of two apart would compete for a few of the cache's sets.
constexpr size_t StrideFor(size_t columns) {
  return Padded(columns) + (Padded(columns) % (8 * kFloatsPerLine) == 0 ? kFloatsPerLine : 0);
}

// Rows that something else owns. With a stride of zero, one row stands for all.
struct ConstRows {
  const float* data = nullptr;
  size_t stride = 0;

  const float* operator[](size_t row) const { return data + row * stride; }
  ConstRows From(size_t row, size_t column = 0) const { return {(*this)[row] + column, stride}; }
};

struct Rows {
  float* data = nullptr;
  size_t stride = 0;

  float* operator[](size_t row) const { return data + row * stride; }
  Rows From(size_t row, size_t column = 0) const { return {(*this)[row] + column, stride}; }
  // NOLINTNEXTLINE(google-explicit-constructor): as a pointer converts to a pointer to const.
  operator ConstRows() const { return {data, stride}; }
};

// Starts as zeros.
class PaddedMatrix {
 public:
  PaddedMatrix() = default;
  PaddedMatrix(size_t rows, size_t columns)
      : stride_(StrideFor(columns)), values_(rows * stride_) {}

  Rows rows() { return {values_.data(), stride_}; }
  ConstRows rows() const { return {values_.data(), stride_}; }

 private:
  size_t stride_ = 0;
  AlignedFloats values_;
};

}  // namespace lyceum::learning
