#include "services/learning/data/scaling.h"

#include "tests/services/learning/neural/every_width.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

// `kinds` is as for `Generated`.
Dataset TableOf(const std::vector<size_t>& kinds, const std::vector<std::vector<float>>& rows) {
  auto row = rows.begin();
  return Generated(rows.size(), kinds, 1, [&](std::span<float> values) {
    std::ranges::copy(*row++, values.begin());
    return 0;
  });
}

std::vector<float> InputsFor(const Scaling& scaling, const std::vector<float>& values) {
  std::vector<float> inputs(scaling.input_count());
  scaling.Apply(values, inputs.data());
  return inputs;
}

TEST(ScalingTest, EachMethodMapsANumberAsItsNameSays) {
  // Their mean is 5, and their standard deviation 2.
  const Dataset data = TableOf({0}, {{2}, {4}, {4}, {4}, {5}, {5}, {7}, {9}});
  EXPECT_THAT(InputsFor(Scaling::Fit(data), {8}), ElementsAre(1.5));
  EXPECT_FLOAT_EQ(InputsFor(Scaling::Fit(data, Scaling::Method::kRange), {5.5})[0], 0.5);
  EXPECT_THAT(InputsFor(Scaling::Fit(data, Scaling::Method::kNone), {8}), ElementsAre(8));
}

using WideScalingTest = AtEveryWidth;
INSTANTIATE_TEST_SUITE_P(Widths, WideScalingTest, AtEveryWidth::Widths());

TEST_P(WideScalingTest, EveryColumnIsScaledByItsOwnValues) {
  constexpr size_t kColumns = 37;
  // Column i has the mean i and the standard deviation i + 1.
  std::vector<std::vector<float>> rows(3, std::vector<float>(kColumns, NAN));
  for (size_t i = 0; i < kColumns; ++i) {
    rows[1][i] = -1;
    rows[2][i] = static_cast<float>(2 * i + 1);
  }
  const Dataset data = TableOf(std::vector<size_t>(kColumns), rows);
  const Eigen::Vector3f standard(0, -1, 1);
  const Eigen::Vector3f range(0.5, 0, 1);
  EXPECT_TRUE(
      Scaling::Fit(data).Apply(data).leftCols(kColumns).isApprox(standard.replicate(1, kColumns)));
  EXPECT_TRUE(Scaling::Fit(data, Scaling::Method::kRange)
                  .Apply(data)
                  .leftCols(kColumns)
                  .isApprox(range.replicate(1, kColumns)));
}

TEST(ScalingTest, AMissingNumberIsTheMeanAndIsMarkedAndACategoryIsOneHot) {
  const Dataset data = TableOf({3, 0}, {{0, 1}, {2, 3}, {NAN, NAN}});
  const Scaling scaling = Scaling::Fit(data);
  std::vector<std::string> names;
  for (const Scaling::Input& input : scaling.Describe(*data.schema)) names.push_back(input.name);
  EXPECT_THAT(names, ElementsAre("x1", "x1 is missing", "x0 = c0", "x0 = c2"));
  EXPECT_THAT(InputsFor(scaling, {2, 3}), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(InputsFor(scaling, {NAN, NAN}), ElementsAre(0, 1, 0, 0));
  EXPECT_THAT(InputsFor(scaling, {1, 1}), ElementsAre(-1, 0, 0, 0));
}

TEST(ScalingTest, ExtremeAndConstantColumnsGiveTameInputs) {
  const Scaling scaling = Scaling::Fit(
      TableOf({0, 0, 0, 0}, {{-1e30F, 1e-20F, 16'000'000, 7}, {1e30F, 3e-20F, 16'000'002, 7}}));
  EXPECT_THAT(InputsFor(scaling, {1e30F, 1e-20F, 16'000'002, 1000}),
              Pointwise(FloatNear(1e-5), {1, -1, 1, 0}));
  for (const float input : InputsFor(scaling, {1e30F, 1e30F, -1e30F, 1e30F}))
    EXPECT_LE(std::abs(input), 1e9);
}

TEST(ScalingTest, OnlyTheCommonestCategoriesGetInputs) {
  std::vector<std::vector<float>> rows = {{299}};
  for (int value = 0; value < 300; ++value) rows.push_back({static_cast<float>(value)});
  const Scaling scaling = Scaling::Fit(TableOf({300}, rows));
  EXPECT_EQ(scaling.input_count(), Scaling::kMostInputsPerCategory);
  EXPECT_EQ(InputsFor(scaling, {299}).back(), 1);
  EXPECT_THAT(InputsFor(scaling, {298}), testing::Each(0));
}

}  // namespace
}  // namespace lyceum::learning
