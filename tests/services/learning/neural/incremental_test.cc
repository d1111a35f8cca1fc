#include <gmock/gmock.h>

#include <cmath>

#include "services/core/random.h"
#include "services/learning/neural/evaluator.h"
#include "services/learning/neural/incremental_evaluator.h"
#include "tests/services/learning/neural/every_width.h"

namespace lyceum::learning {
namespace {

using testing::ElementsAre;

std::vector<float> InputsOf(std::span<const Feature> features, const Levels& levels) {
  std::vector<float> inputs(InputCount(features), 9);
  WriteInputs(features, levels.data(), inputs.data());
  return inputs;
}

TEST(Features, ACountIsWrittenAsInTdGammon) {
  const std::array point = {Feature::Count(15, 3, 0.5)};
  EXPECT_THAT(InputsOf(point, {0}), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(InputsOf(point, {2}), ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(InputsOf(point, {6}), ElementsAre(1, 1, 1, 1.5));
  const std::array others = {Feature::Choice(3), Feature::Amount(4, 0.25)};
  EXPECT_THAT(InputsOf(others, {2, 3}), ElementsAre(0, 1, 0, 0.75));
  EXPECT_THAT(InputsOf(others, {200, 200}), ElementsAre(0, 0, 1, 1));
}

std::vector<Feature> ManyFeatures() {
  std::vector<Feature> features;
  for (int i = 0; i < 23; ++i)
    features.insert(features.end(),
                    {Feature::Choice(4), Feature::Count(7, 3, 0.5), Feature::Amount(9, 0.1F)});
  return features;
}

using IncrementalTest = AtEveryWidth;
INSTANTIATE_TEST_SUITE_P(, IncrementalTest, AtEveryWidth::Widths());

TEST_P(IncrementalTest, ItFollowsTheNetworkAndDependsOnNeitherHistoryNorWidth) {
  const std::vector<Feature> features = ManyFeatures();
  const size_t inputs = InputCount(features);
  for (const std::vector<size_t>& sizes :
       {std::vector<size_t>{inputs, 5, 2}, {inputs, 300, 40, 3}, {inputs, 64, 70, 16, 2}}) {
    const Network network({sizes}, 1);
    const QuantisedNetwork quantised(network, features);
    Evaluator exact(network);
    IncrementalEvaluator running(quantised);
    Random random(1);
    Levels levels{};
    for (int step = 0; step < 50; ++step) {
      for (int i = 0; i < 9; ++i) levels[random.Below(80)] = static_cast<uint8_t>(random.Below(11));
      const std::span<const float> sums = running.Evaluate(levels);
      const std::span<const float> outputs = exact.Evaluate(InputsOf(features, levels));
      EXPECT_NEAR(sums[1] - sums[0], std::log(outputs[1] / outputs[0]), 1e-3);
      LimitSimd(SimdWidth::kBaseline);
      EXPECT_TRUE(std::ranges::equal(IncrementalEvaluator(quantised).Evaluate(levels), sums));
      LimitSimd(GetParam());
    }
  }
}

TEST_P(IncrementalTest, HugeWeightsGiveBoundedSums) {
  const std::vector<Feature> features = ManyFeatures();
  Network network({{InputCount(features), 20, 20, 2}}, 1);
  for (float& weight : network.parameters()) weight *= 3e38F;
  const QuantisedNetwork quantised(network, features);
  IncrementalEvaluator evaluator(quantised);
  for (const float sum : evaluator.Evaluate({1, 7, 9})) EXPECT_LE(std::abs(sum), 30);
}

}  // namespace
}  // namespace lyceum::learning
