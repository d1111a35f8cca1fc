#include "services/learning/trees/learners.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

Trained Grow(const Dataset& data, int trees, const Context::Options& limits = {}) {
  Context context(limits);
  return test::Must(
      TryTraining(ForestLearner(), data, {{"trees", std::to_string(trees)}}, context));
}

TEST(ForestTest, DependsOnTheSeedAndNotOnTheThreads) {
  const Dataset data = MixedTable(600, 1);
  const Trained one = Grow(data, 30, {.seed = 7});
  const Trained three = Grow(data, 30, {.seed = 7, .threads = 3});
  EXPECT_EQ(BytesOf(*one.predictor), BytesOf(*three.predictor));
  EXPECT_TRUE(one.held_out.value_or(HeldOut()).predictions ==
              three.held_out.value_or(HeldOut()).predictions);
  EXPECT_NE(BytesOf(*one.predictor), BytesOf(*Grow(data, 30, {.seed = 8}).predictor));
}

TEST(ForestTest, OneTreeLeavesOutOneRowInE) {
  const Dataset data = MixedTable(3000, 2);
  const Trained trained = Grow(data, 1);
  const HeldOut held_out = trained.held_out.value_or(HeldOut());
  ASSERT_NEAR(static_cast<double>(held_out.rows.size()) / 3000, std::exp(-1), 0.03);
  const Matrix shares = SharesOf(*trained.predictor, data.Subset(held_out.rows));
  EXPECT_LT((shares - held_out.predictions).cwiseAbs().maxCoeff(), 0.005);
}

TEST(ForestTest, OutOfBagRowsShowThatNoiseCannotBeLearnt) {
  Random random(3);
  const Dataset data = Generated(1000, {0, 500}, 2, [&](std::span<float> values) {
    values[0] = static_cast<float>(random.Fraction());
    values[1] = static_cast<float>(random.Below(500));
    return random.Below(2);
  });
  EXPECT_NEAR(AccuracyOf(Grow(data, 40).held_out.value_or(HeldOut()).predictions, data.labels), 0.5,
              0.06);
}

TEST(ForestTest, UsesThousandsOfCategoriesOnlyWhereTheyTell) {
  for (const bool categories_tell : {true, false}) {
    Random random(4);
    const auto fill = [&](std::span<float> values) {
      const size_t category = random.Below(1000);
      values[0] = static_cast<float>(random.Fraction());
      values[1] = static_cast<float>(category);
      return categories_tell ? Scramble(category) % 2 : values[0] > 0.5;
    };
    const Dataset train = Generated(6000, {0, 1000}, 2, fill);
    const Dataset unseen = Generated(500, {0, 1000}, 2, fill);
    EXPECT_GT(AccuracyOf(SharesOf(*Grow(train, 20).predictor, unseen), unseen.labels), 0.98);
  }
}

TEST(ForestTest, PredictsTheSameAloneInABatchAndAfterReloading) {
  const Dataset data = MixedTable(300, 5);
  const Trained trained = Grow(data, 10);
  const Matrix shares = SharesOf(*trained.predictor, data);
  const auto reloaded = FromBytes(ForestLearner(), BytesOf(*trained.predictor), *data.schema);
  EXPECT_TRUE(SharesOneByOne(*reloaded, data) == shares);
}

TEST(ForestTest, KeepsTheTreesThatTheBudgetAllowed) {
  const Dataset data = MixedTable(100, 6);
  EXPECT_THAT(Grow(data, 50, {.work = 4}).predictor->Summary(),
              testing::StartsWith("forest of 4 trees"));
}

TEST(ForestTest, KeepsTheTreesThatFitInMemory) {
  Context context({.memory_bytes = 100'000});
  const Trained trained = test::Must(TryTraining(ForestLearner(), MixedTable(500, 6), {}, context));
  EXPECT_EQ(context.stop_reason(), Outcome::kOutOfMemory);
  EXPECT_LT(BytesOf(*trained.predictor).size(), 100'000);
}

TEST(ForestTest, StreamsItsOutOfBagAccuracy) {
  const Dataset data = MixedTable(500, 9);
  const HeldOut held_out = Grow(data, 1).held_out.value_or(HeldOut());
  const double accuracy = AccuracyOf(held_out.predictions, data.Subset(held_out.rows).labels);
  EXPECT_THAT(FirstProgress(ForestLearner(), data, {{"trees", "1"}}).figures,
              testing::Contains(testing::Pair("accuracy", accuracy)));
}

TEST(ForestTest, ADamagedModelIsRefusedOrStillGivesProbabilities) {
  const Dataset data = MixedTable(60, 7);
  ExpectDamageIsHarmless(TreeLearner(), *Fit(TreeLearner(), data), data);
  ExpectDamageIsHarmless(ForestLearner(), *Grow(data, 2).predictor, data);
}

}  // namespace
}  // namespace lyceum::learning
