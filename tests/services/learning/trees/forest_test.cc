#include "services/learning/trees/learners.h"
#include "tests/services/learning/trees/training.h"

namespace lyceum::learning {
namespace {

Trained Grow(const Dataset& data, int trees, const Context::Options& limits = {}) {
  Context context(limits);
  return test::Must(TryTraining(ForestLearner(), data, {{"trees", std::to_string(trees)}}, context));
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
  EXPECT_NEAR(AccuracyOf(Grow(data, 40).held_out.value_or(HeldOut()).predictions, data.labels), 0.5, 0.06);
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
  Matrix alone(shares.rows(), shares.cols());
  for (Eigen::Index row = 0; row < alone.rows(); ++row)
    reloaded->Predict(data, row, alone.middleRows(row, 1));
  EXPECT_TRUE(alone == shares);
}

TEST(ForestTest, KeepsTheTreesThatTheBudgetAllowed) {
  const Dataset data = MixedTable(100, 6);
  EXPECT_THAT(Grow(data, 50, {.work = 4}).predictor->Summary(), testing::StartsWith("forest of 4 trees"));
}

TEST(ForestTest, ADamagedModelIsRefusedOrStillGivesProbabilities) {
  const Dataset data = MixedTable(60, 7);
  for (const LearnerEntry& learner : {TreeLearner(), ForestLearner()}) {
    const bool is_forest = learner.description.name == "forest";
    const std::string bytes = BytesOf(*(is_forest ? Grow(data, 2).predictor : Fit(learner, data)));
    Random random(8);
    for (int round = 0; round < 1000; ++round) {
      std::string damaged = bytes;
      damaged[random.Below(bytes.size())] = static_cast<char>(random.Below(round % 2 == 0 ? 8 : 256));
      const auto predictor = FromBytes(learner, damaged, *data.schema);
      if (predictor == nullptr) continue;
      EXPECT_NEAR(SharesOf(*predictor, data).sum(), 60, 1e-3);
      predictor->Text(*data.schema);
    }
  }
}

}  // namespace
}  // namespace lyceum::learning
