#include "services/learning/neural/kernels.h"

#include <array>
#include <cmath>

#include "services/core/random.h"
#include "services/learning/neural/product.h"
#include "tests/services/learning/neural/every_width.h"

namespace lyceum::learning {
namespace {

using KernelsTest = AtEveryWidth;
INSTANTIATE_TEST_SUITE_P(Widths, KernelsTest, AtEveryWidth::Widths());

// Numbers from -1 to 1, of which about `density` are not zero.
PaddedMatrix Drawn(size_t rows, size_t columns, uint64_t seed, double density = 1) {
  Random random(seed);
  PaddedMatrix matrix(rows, columns);
  for (size_t row = 0; row < rows; ++row) {
    std::generate_n(matrix.rows()[row], columns, [&] {
      return random.Fraction() < density ? static_cast<float>(2 * random.Fraction() - 1) : 0;
    });
  }
  return matrix;
}

double PlainResult(const Product& product, size_t row, size_t column) {
  double sum = product.start.data == nullptr ? 0 : product.start[row][column];
  for (size_t k = 0; k < product.depth; ++k)
    sum += static_cast<double>(product.left[row][k]) * product.right[k][column];
  if (product.gate.data != nullptr && product.gate[row][column] <= 0) return 0;
  return product.rectify ? std::max(sum, 0.0) : sum;
}

TEST_P(KernelsTest, ProductsMatchThreePlainLoops) {
  // Between them, they leave every remainder of a tile, a panel and a block.
  constexpr std::array<std::array<size_t, 3>, 5> kSizes = {
      {{1, 1, 1}, {5, 0, 3}, {9, 131, 17}, {11, 7, 241}, {2, 70, 130}}};
  for (const auto [rows, depth, columns] : kSizes) {
    for (const int variant : {0, 1, 2, 3}) {
      const PaddedMatrix left = Drawn(rows, depth, 1, variant % 2 == 0 ? 1 : 0.08);
      const PaddedMatrix right = Drawn(depth, columns, 2);
      const PaddedMatrix other = Drawn(rows, columns, 3);
      PaddedMatrix out = Drawn(rows, columns, 4);
      const bool is_forward = variant < 2;
      const Product product{.rows = rows,
                            .depth = depth,
                            .columns = columns,
                            .left = left.rows(),
                            .right = right.rows(),
                            .out = out.rows(),
                            .start = is_forward ? other.rows() : ConstRows(),
                            .rectify = is_forward,
                            .gate = is_forward ? ConstRows() : other.rows()};
      Multiply(product);
      for (size_t i = 0; i < rows * columns; ++i) {
        ASSERT_NEAR(out.rows()[i / columns][i % columns],
                    PlainResult(product, i / columns, i % columns), 2e-5)
            << rows << "x" << depth << "x" << columns << ", variant " << variant;
      }
    }
  }
}

TEST_P(KernelsTest, TransposingSwapsRowsAndColumnsAndTouchesNothingElse) {
  const PaddedMatrix from = Drawn(12, 37, 1);
  PaddedMatrix to(37, 12);
  Transpose(from.rows(), 11, 37, to.rows());
  for (size_t column = 0; column < 37; ++column) {
    for (size_t row = 0; row < 11; ++row)
      ASSERT_EQ(to.rows()[column][row], from.rows()[row][column]);
    ASSERT_EQ(to.rows()[column][11], 0);
  }
}

TEST_P(KernelsTest, ChosenRowsAreAdded) {
  constexpr size_t kColumns = 235;
  const PaddedMatrix from = Drawn(6, kColumns, 1);
  AlignedFloats sum(Padded(kColumns), 1);
  AddRows(from.rows(), std::array{5U, 0U, 3U}, kColumns, sum.data());
  for (size_t i = 0; i < kColumns; ++i)
    ASSERT_NEAR(sum[i], 1 + from.rows()[5][i] + from.rows()[0][i] + from.rows()[3][i], 1e-6);
}

TEST_P(KernelsTest, OverflowingSumsStillGiveProbabilities) {
  const AlignedFloats wild = {INFINITY, -INFINITY, NAN, 3e38F, -3e38F, 0};
  for (const Activation activation : {Activation::kSigmoid, Activation::kSoftmax}) {
    AlignedFloats values = wild;
    values.resize(Padded(wild.size()));
    Activate(activation, {values.data()}, 1, wild.size());
    for (size_t i = 0; i < wild.size(); ++i) EXPECT_TRUE(values[i] > 0 && values[i] <= 1) << i;
    EXPECT_GE(values[0], 0.5);
  }
}

}  // namespace
}  // namespace lyceum::learning
