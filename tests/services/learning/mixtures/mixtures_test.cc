#include <fmt/core.h>
#include <gmock/gmock.h>

#include <Eigen/LU>
#include <numbers>

#include "absl/cleanup/cleanup.h"
#include "services/core/simd.h"
#include "services/learning/mixtures/learners.h"
#include "tests/support/datasets.h"

namespace lyceum::learning {
namespace {

using test::Must;
using testing::DoubleNear;
using testing::ElementsAre;

Dataset Unlabelled(const std::string& text) {
  Context context;
  return Must(ReadTrainingData({"data", text}, {.has_label = false}, context)).data;
}

absl::StatusOr<MixtureFit> TryFit(const Dataset& data, const OptionTexts& options,
                                  const std::vector<NamedArc>& arcs = {}, uint64_t seed = 0) {
  const Variables variables = Variables::Of(data);
  const OptionValues values = Must(OptionValues::Parse(MixtureLearner().description, options));
  LYCEUM_ASSIGN_OR_RETURN(const auto settings, SettingsFor(*data.schema, variables, values, arcs));
  Context context({.seed = seed});
  return FitMixtures(data, variables, settings, context);
}

// Three overlapping clumps, in which c follows a. A share of the cells is missing.
Dataset Clumps(int rows, double distance, double missing_share) {
  Random random(5);
  const auto noise = [&] {
    return random.Fraction() + random.Fraction() + random.Fraction() - 1.5;
  };
  std::string text = "a,b,c,d\n";
  for (int row = 0; row < rows; ++row) {
    const double a = distance * (row % 3) + noise();
    for (const double value : {a, noise(), 2 * a + noise(), noise() - distance * (row % 3 % 2)})
      text += random.Fraction() < missing_share ? "?," : fmt::format("{:.4f},", value);
    text.back() = '\n';
  }
  return Unlabelled(text);
}

// B and the noise's variances give the covariance (I - B)^-1 V (I - B)^-T.
Eigen::MatrixXd CovarianceOf(const GaussianNetwork& network) {
  const auto size = network.means.size();
  Eigen::MatrixXd rest = Eigen::MatrixXd::Identity(size, size);
  Eigen::VectorXd variances(size);
  for (const GaussianNode& node : network.nodes) {
    variances[node.variable] = node.variance;
    for (size_t k = 0; k < node.parents.size(); ++k)
      rest(node.variable, node.parents[k]) = -node.weights[k];
  }
  const Eigen::MatrixXd inverse = rest.inverse();
  return inverse * variances.asDiagonal() * inverse.transpose();
}

// By the formula of the normal density, over the values that each row has.
double PlainLogLikelihood(const Mixture& mixture, const Dataset& data) {
  std::vector<double> densities(data.size());
  for (const Component& component : mixture) {
    const Eigen::MatrixXd whole = CovarianceOf(component.network);
    for (size_t row = 0; row < data.size(); ++row) {
      std::vector<int> known;
      for (int i = 0; i < data.values.cols(); ++i) {
        if (!std::isnan(data.values(row, i))) known.push_back(i);
      }
      const Eigen::VectorXd all =
          data.values.row(row).transpose().cast<double>() - component.network.means;
      const Eigen::VectorXd offset = all(known);
      const Eigen::MatrixXd covariance = whole(known, known);
      densities[row] +=
          component.weight * std::exp(-0.5 * offset.dot(covariance.inverse() * offset)) /
          std::sqrt(std::pow(2 * std::numbers::pi, known.size()) * covariance.determinant());
    }
  }
  double sum = 0;
  for (const double density : densities) sum += std::log(density);
  return sum;
}

TEST(MixtureTest, FindsTwoClumpsWithTheirMeansAndHoldsAVarianceFixed) {
  const Dataset data = Unlabelled("x\n1\n2\n3\n21\n22\n23\n24\n25\n");
  for (const bool is_fixed : {false, true}) {
    Mixture mixture =
        Must(TryFit(data, {{"components", "2"}, {"variance", is_fixed ? "4" : "auto"}}))
            .mixtures[0];
    std::ranges::sort(mixture, {}, &Component::weight);
    EXPECT_NEAR(mixture[0].weight, 3.0 / 8, 1e-9);
    EXPECT_NEAR(mixture[0].network.means[0], 2, 1e-9);
    EXPECT_NEAR(mixture[1].network.means[0], 23, 1e-9);
    EXPECT_NEAR(mixture[0].network.nodes[0].variance, is_fixed ? 4 : 2.0 / 3, 1e-3);
    EXPECT_NEAR(mixture[1].network.nodes[0].variance, is_fixed ? 4 : 2, 1e-3);
  }
}

TEST(MixtureTest, EmNeverLowersTheLikelihoodAndReportsTheTrueOneAtEachVectorWidth) {
  const absl::Cleanup restore = [] { LimitSimd(WidestSimd()); };
  const std::vector<OptionTexts> shapes = {{},
                                           {{"covariance", "diagonal"}},
                                           {{"covariance", "spherical"}},
                                           {{"parents", "1"}},
                                           {{"variance", "0.5"}}};
  uint64_t seed = 0;
  for (const double missing_share : {0.0, 0.1}) {
    const Dataset data = Clumps(200, 0.8, missing_share);
    for (OptionTexts options : shapes) {
      LimitSimd(static_cast<SimdWidth>(++seed % 3));
      options.insert({{"components", "4"}, {"tolerance", "0"}, {"iterations", "15"}});
      const MixtureFit fit = Must(TryFit(data, options, {}, seed));
      // A step that lost would have ended the run.
      EXPECT_EQ(fit.log_likelihoods.size(), 15) << seed;
      EXPECT_TRUE(std::ranges::is_sorted(fit.log_likelihoods));
      EXPECT_NEAR(fit.log_likelihoods.back(), PlainLogLikelihood(fit.mixtures[0], data), 1e-7)
          << seed;
    }
  }
}

TEST(MixtureTest, BicFindsTheNumberOfClumps) {
  EXPECT_EQ(Must(TryFit(Clumps(600, 5, 0), {})).mixtures[0].size(), 3);
  EXPECT_EQ(Must(TryFit(Clumps(600, 0, 0), {})).mixtures[0].size(), 1);
}

TEST(MixtureTest, ANodeIsTheLeastSquaresLineOnItsParents) {
  // The line of a on b is 0.6 + 0.8 b, which leaves squares of 3.6.
  const Dataset data = Unlabelled("a,b\n1,1\n3,2\n2,3\n5,4\n4,5\n");
  const MixtureFit fit = Must(TryFit(data, {{"components", "1"}}, {{"B", "a"}}));
  const GaussianNode& last = fit.mixtures[0][0].network.nodes.back();
  EXPECT_EQ(last.variable, 0);
  EXPECT_THAT(last.weights, ElementsAre(DoubleNear(0.8, 1e-5)));
  EXPECT_NEAR(last.variance, 3.6 / 5, 1e-5);
  EXPECT_EQ(fit.parameters, 5);
  EXPECT_THAT(MessageOf(TryFit(data, {}, {{"a", "b"}, {"b", "a"}}).status()),
              testing::HasSubstr("circle"));
  EXPECT_EQ(ReasonOf(TryFit(data, {}, {{"a", "c"}}).status()), "UNKNOWN_NAME");
}

TEST(MixtureTest, AChosenParentIsTheColumnThatExplainsMost) {
  const MixtureFit fit = Must(TryFit(Clumps(300, 0, 0), {{"components", "1"}, {"parents", "1"}}));
  EXPECT_THAT(fit.mixtures[0][0].network.nodes[2].parents, ElementsAre(0));
}

TEST(MixtureTest, MissingValuesAreFilledInFromTheirRegression) {
  // Anderson's estimate: the mean of b over whole rows, 3, plus the slope 0.8 times the shift of 2
  // in a.
  const Dataset data = Unlabelled("a,b\n1,1\n2,3\n3,2\n4,5\n5,4\n9,?\n11,?\n");
  const MixtureFit fit =
      Must(TryFit(data, {{"components", "1"}, {"tolerance", "0"}, {"iterations", "500"}}));
  EXPECT_NEAR(fit.mixtures[0][0].network.means[1], 4.6, 2e-3);
}

TEST(MixtureTest, MoreComponentsThanDifferentRowsGiveNoNaN) {
  const MixtureFit fit =
      Must(TryFit(Unlabelled("a,b\n1,5\n1,5\n1,5\n2,7\n2,7\n"), {{"components", "9"}}));
  EXPECT_TRUE(std::isfinite(fit.log_likelihoods.back()));
  for (const Component& component : fit.mixtures[0])
    EXPECT_TRUE(component.network.means.allFinite());
}

TEST(MixtureTest, DrawnRowsHaveTheWeightsAndTheScaledCovariance) {
  constexpr int kRows = 40'000;
  const Dataset like = test::DatasetFrom("a,b,class\n1,2,x\n2,1,y\n");
  const GaussianNetwork network{Eigen::Vector2d(10, -5),
                                {{.variable = 0, .variance = 1}, {1, {0}, {2}, 3}}};
  const ClassMixtures model(Variables::Of(like), {{{0.25, network}}, {{0.75, network}}});
  Random random(1);
  Context context;
  const Dataset drawn = model.Draw(like.schema, kRows, 0.5, random, context);
  EXPECT_NEAR(std::ranges::count(drawn.labels, 0), kRows / 4.0, 400);
  const Eigen::MatrixXd offsets = drawn.values.cast<double>().rowwise() - network.means.transpose();
  EXPECT_LT(offsets.colwise().mean().norm(), 0.04);
  const Eigen::MatrixXd covariance = offsets.transpose() * offsets / kRows;
  EXPECT_TRUE(covariance.isApprox(0.5 * Eigen::Matrix2d({{1, 2}, {2, 7}}), 0.03)) << covariance;
}

}  // namespace
}  // namespace lyceum::learning
