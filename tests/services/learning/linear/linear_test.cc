// Unless a test says otherwise, its expected values are scikit-learn's, on standardised columns.
#include <sstream>

#include "services/core/simd.h"
#include "services/learning/linear/learners.h"
#include "services/learning/linear/margins.h"
#include "services/learning/linear/minimise.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using Floats = std::vector<float>;

// Twelve points, with one of these labels each.
Dataset Points(const std::vector<std::string>& labels, bool is_regression = false) {
  const std::array<std::string, 12> points = {"1,5", "2,3", "3,6", "4,2", "2,7", "5,4",
                                              "6,7", "4,6", "7,3", "8,6", "6,1", "5,8"};
  std::string table = "u,v,y\n";
  for (size_t i = 0; i < points.size(); ++i) table += points[i] + "," + labels[i] + "\n";
  return test::DatasetFrom(table, "y", is_regression);
}

Dataset TwoClasses() {
  return Points({"a", "a", "a", "a", "a", "b", "b", "b", "a", "b", "b", "b"});
}

Dataset ThreeClasses() {
  return Points({"a/x", "a/x", "a/x", "a/x", "a/y", "a/y", "a/y", "a/y", "b", "b", "b", "b"});
}

Dataset Numbers() {
  return Points({"3", "1", "4", "1", "5", "9", "2", "6", "5", "3", "5", "8"}, true);
}

// The constant and the weights of a model with one score, as it prints them.
Floats WeightsOf(const LearnerEntry& learner, const Dataset& data, const OptionTexts& options) {
  std::istringstream text(Fit(learner, data, options)->Text(*data.schema));
  Floats weights;
  std::string line;
  for (std::getline(text, line); std::getline(text, line);) weights.push_back(std::stof(line));
  return weights;
}

// Calibration multiplies all weights by one factor.
Floats Direction(Floats weights) {
  Eigen::VectorXf::Map(weights.data(), std::ssize(weights)).normalize();
  return weights;
}

class SolverTest : public testing::TestWithParam<std::string> {
 protected:
  static OptionTexts With(OptionTexts options) {
    options.insert({{"solver", GetParam()}, {"epochs", "3000"}});
    return options;
  }
};

TEST_P(SolverTest, FindsTheLogisticRegression) {
  EXPECT_THAT(WeightsOf(LinearLearner(), TwoClasses(), With({})),
              Pointwise(FloatNear(0.005), Floats{-3.3577, 0.5210, 0.2212}));
}

TEST_P(SolverTest, FindsTheMultinomialLogisticRegressionAtEveryWidth) {
  const Dataset data = ThreeClasses();
  Matrix expected(3, 3);
  expected << 0.7576, 0.2178, 0.0247, 0.2605, 0.3332, 0.4063, 0.0782, 0.6290, 0.2928;
  for (const SimdWidth width : {SimdWidth::kBaseline, SimdWidth::kAvx2, SimdWidth::kAvx512}) {
    LimitSimd(width);
    const Matrix shares = SharesOf(*Fit(LinearLearner(), data, With({})),
                                   data.Subset(std::vector<uint32_t>{0, 5, 11}));
    EXPECT_LT((shares - expected).cwiseAbs().maxCoeff(), 0.002);
  }
}

TEST_P(SolverTest, FindsTheSupportVectorMachine) {
  EXPECT_THAT(Direction(WeightsOf(LinearLearner(), TwoClasses(), With({{"loss", "hinge"}}))),
              Pointwise(FloatNear(0.003), Direction({-3.1143, 0.6256, 0.1233})));
}

TEST_P(SolverTest, FindsTheRidgeClassifier) {
  EXPECT_THAT(Direction(WeightsOf(LinearLearner(), TwoClasses(), With({{"loss", "square"}}))),
              Pointwise(FloatNear(0.001), Direction({-1.8384, 0.2813, 0.1234})));
}

TEST_P(SolverTest, FindsTheRidgeRegression) {
  EXPECT_THAT(WeightsOf(RegressionLearner(), Numbers(), With({{"l2", "5"}})),
              Pointwise(FloatNear(0.01), Floats{2.5436, 0.1696, 0.2154}));
}

TEST_P(SolverTest, AStoppedRunKeepsWhatItLearnt) {
  const Dataset data = MixedTable(300, 1);
  Context context({.work = 3});
  const Trained trained = test::Must(TryTraining(LinearLearner(), data, With({}), context));
  EXPECT_TRUE(context.stopped());
  EXPECT_GT(AccuracyOf(SharesOf(*trained.predictor, data), data.labels), 0.7);
}

INSTANTIATE_TEST_SUITE_P(Each, SolverTest, testing::Values("lbfgs", "gd", "sgd"),
                         [](const auto& solver) { return solver.param; });

TEST(RegressionTest, SolvesLeastSquaresExactly) {
  EXPECT_THAT(WeightsOf(RegressionLearner(), Numbers(), {}),
              Pointwise(FloatNear(1e-4), Floats{1.7337, 0.2481, 0.3112}));
  EXPECT_THAT(WeightsOf(RegressionLearner(), Numbers(), {{"l2", "5"}}),
              Pointwise(FloatNear(1e-4), Floats{2.5436, 0.1696, 0.2154}));
}

TEST(RegressionTest, SharesAWeightBetweenEqualColumnsAndPredictsBeyondTheData) {
  const Dataset data = test::DatasetFrom("u,v,y\n1,1,5\n2,2,9\n4,4,17\n", "y", true);  // 4u + 1.
  EXPECT_THAT(WeightsOf(RegressionLearner(), data, {}),
              Pointwise(FloatNear(1e-4), Floats{1, 2, 2}));
  Matrix number(1, 1);
  Fit(RegressionLearner(), data)->Predict(test::RowsFrom("u,v\n10,10\n", data), 0, number);
  EXPECT_NEAR(number(0) + data.schema->label.origin, 41, 1e-4);
}

TEST(RegressionTest, TooHighARateIsAnErrorAlsoInAStoppedRun) {
  for (const std::string solver : {"gd", "sgd"}) {
    for (const uint64_t work : {1, 100'000}) {
      Context context({.work = work});
      const auto trained =
          TryTraining(RegressionLearner(), Numbers(), {{"solver", solver}, {"rate", "5"}}, context);
      EXPECT_EQ(trained.status(), Diverged()) << solver << " " << work;
    }
  }
}

TEST(MinimiseTest, AFixedRateThatOvershootsGivesTheBestPointOnItsWay) {
  const auto distance_from_one = [](const Matrix& point, Matrix& gradient) {
    gradient(0) = point(0) > 1 ? 1 : -1;
    return TrainingFit{.loss = std::abs(point(0) - 1)};
  };
  Matrix point = Matrix::Zero(1, 1);
  Context context;
  ASSERT_TRUE(Minimise(distance_from_one, {.passes = 2, .rate = 0.875}, point, context));
  EXPECT_EQ(point(0), 0.875);  // And not 1.75, where it ended.
}

TEST(PerceptronTest, FollowsRosenblattsRule) {
  OptionTexts options = {{"epochs", "3"}, {"shuffle", "0"}, {"scale", "0"}, {"average", "0"}};
  EXPECT_THAT(Direction(WeightsOf(PerceptronLearner(), TwoClasses(), options)),
              Pointwise(FloatNear(1e-4), Direction({-2, 7, 2})));
  options["average"] = "1";
  EXPECT_THAT(Direction(WeightsOf(PerceptronLearner(), TwoClasses(), options)),
              Pointwise(FloatNear(1e-4), Direction({-1.3333, 3.25, -1.8333})));
}

TEST(PerceptronTest, SeparatesWhatCanBeSeparatedAndThenStops) {
  Random random(2);
  const Dataset data = Generated(200, {0, 0}, 4, [&](std::span<float> values) {
    const size_t quadrant = random.Below(4);
    values[0] = static_cast<float>((quadrant % 2 == 0 ? 1 : -2) + random.Fraction());
    values[1] = static_cast<float>((quadrant < 2 ? 1 : -2) + random.Fraction());
    return quadrant;
  });
  Context context({.work = 20});
  const Trained trained = test::Must(TryTraining(PerceptronLearner(), data, {}, context));
  EXPECT_FALSE(context.stopped());
  EXPECT_EQ(AccuracyOf(SharesOf(*trained.predictor, data), data.labels), 1);
}

// The constant and the two weights of each of the three classes.
Floats MarginWeights(float sharing) {
  const Dataset data = ThreeClasses();
  Context context;
  const InputRows examples = Features::Fit(data).InputsOf(data, 1, context);
  const Hierarchy hierarchy(data.schema->label.categories);
  const MarginProblem problem{examples, data.labels, hierarchy, 3, 0.5, sharing, 1};
  MarginTrainer trainer(problem, 1);
  for (int epoch = 0; epoch < 300; ++epoch) trainer.Train(Indices(data.size()), context);
  const Matrix by_class = trainer.weights().transpose();
  return {by_class.data(), by_class.data() + by_class.size()};
}

TEST(MarginTest, WithoutSharingItIsLinearSvc) {
  EXPECT_THAT(MarginWeights(0),
              Pointwise(FloatNear(1e-3), Floats{-0.5768, -0.9357, -0.5064, -0.3200, -0.0249, 0.3512,
                                                -0.4842, 0.8669, -0.0604}));
}

// LinearSVC was given a row for each point and class, with the point's inputs once in the class's
// own columns and, times the root of the sharing, once in those of the node "a".
TEST(MarginTest, ClassesShareTheWeightsOfTheirInnerNode) {
  EXPECT_THAT(MarginWeights(0.5),
              Pointwise(FloatNear(1e-3), Floats{-0.6223, -0.9867, -0.5343, -0.3295, -0.0353, 0.3485,
                                                -0.4842, 0.8669, -0.0604}));
}

TEST(LinearTest, StreamsLossAndAccuracy) {
  const Dataset data = MixedTable(100, 3);
  using testing::Key;
  for (const LearnerEntry& learner : {PerceptronLearner(), LinearLearner(), TextLearner()}) {
    EXPECT_THAT(FirstProgress(learner, data, {}).figures,
                testing::ElementsAre(Key("epoch"), Key("loss"), Key("accuracy")));
  }
}

TEST(LinearTest, GivesNoModelIfStoppedBeforeItsFirstStep) {
  for (const LearnerEntry& learner : {PerceptronLearner(), LinearLearner(), TextLearner()}) {
    Context context({.work = 0});
    EXPECT_EQ(test::Must(TryTraining(learner, TwoClasses(), {}, context)).predictor, nullptr);
  }
}

TEST(LinearTest, RefusesARateThatItWouldNotUse) {
  Context context;
  const auto trained =
      TryTraining(LinearLearner(), TwoClasses(), {{"solver", "lbfgs"}, {"rate", "1"}}, context);
  EXPECT_THAT(trained.status().ToString(), HasSubstr("needs solver=gd or solver=sgd"));
}

}  // namespace
}  // namespace lyceum::learning
