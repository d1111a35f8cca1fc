#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <span>

namespace lyceum::learning {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
// A matrix, or some of its rows.
using MatrixRef = Eigen::Ref<Matrix>;

template <typename Rows>
auto RowOf(Rows&& matrix, size_t row) {
  return std::span(matrix.data() + row * matrix.outerStride(), static_cast<size_t>(matrix.cols()));
}

// The first of them, if several are equal.
inline uint32_t LargestAt(std::span<const float> values) {
  return static_cast<uint32_t>(std::ranges::max_element(values) - values.begin());
}

}  // namespace lyceum::learning
