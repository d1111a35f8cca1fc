#include "services/learning/neural/calibration.h"
#include "services/learning/neural/ensemble.h"
#include "services/learning/neural/learners.h"
#include "tests/services/learning/neural/every_width.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using PredictorTest = AtEveryWidth;
INSTANTIATE_TEST_SUITE_P(Widths, PredictorTest, AtEveryWidth::Widths());

bool AreProbabilities(const Matrix& shares) {
  return (shares.array() >= 0).all() && ((shares.rowwise().sum().array() - 1).abs() < 1e-5).all();
}

TEST_P(PredictorTest, ARowGetsTheSameBitsInAnyBatchAndAfterAReload) {
  const Dataset data = MixedTable(100, 1);
  for (const OptionTexts& options : std::vector<OptionTexts>{{{"layers", "40,9"}, {"epochs", "1"}},
                                                             {{"layers", "5"},
                                                              {"epochs", "1"},
                                                              {"activation", "tanh"},
                                                              {"loss", "squared"},
                                                              {"members", "2"},
                                                              {"vote", "majority"}}}) {
    const auto predictor = Fit(NetworkLearner(), data, options);
    const Matrix all = SharesOf(*predictor, data);
    EXPECT_TRUE(AreProbabilities(all));
    const auto loaded = FromBytes(NetworkLearner(), BytesOf(*predictor), *data.schema);
    for (const size_t block : {1, 10}) {
      Matrix shares(all.rows(), all.cols());
      for (size_t row = 0; row < data.size(); row += block)
        loaded->Predict(data, row, shares.middleRows(row, block));
      EXPECT_EQ(shares, all);
    }
  }
}

TEST(ModelBytesTest, CutOrChangedBytesAreRefusedOrStillGiveProbabilities) {
  const Dataset data = MixedTable(3, 1);
  const std::string bytes =
      BytesOf(*Fit(NetworkLearner(), data, {{"layers", "2"}, {"epochs", "1"}}));
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_EQ(FromBytes(NetworkLearner(), bytes.substr(0, i), *data.schema), nullptr);
    for (const char byte : {'\x00', '\x03', '\x7e', '\xff'}) {
      std::string changed = bytes;
      changed[i] = byte;
      const auto loaded = FromBytes(NetworkLearner(), changed, *data.schema);
      EXPECT_TRUE(loaded == nullptr || AreProbabilities(SharesOf(*loaded, data))) << i;
    }
  }
  Schema other = *data.schema;
  other.label.categories.emplace_back("one more");
  EXPECT_EQ(FromBytes(NetworkLearner(), bytes, other), nullptr);
}

// It has no inputs, and gives the first of two classes this probability.
Network Saying(float probability) {
  Network network({{0, 2}});
  network.parameters()[0] = std::log(probability / (1 - probability));
  return network;
}

TEST(EnsembleTest, OneSureMemberWinsTheMeanButNotTheMajority) {
  const Dataset data = Generated(1, {}, 2, [](std::span<float>) { return 0; });
  const auto first_share = [&](Vote vote) {
    const auto ensemble =
        MakeEnsemble(Scaling::Fit(data), {Saying(0.4F), Saying(0.45F), Saying(0.95F)}, vote);
    return SharesOf(*ensemble, data)(0, 0);
  };
  EXPECT_NEAR(first_share(Vote::kMean), 0.6, 1e-6);
  EXPECT_NEAR(first_share(Vote::kMajority), (1 + 0.6) / 4, 1e-6);
}

TEST(CalibrationTest, MakesAProbabilityMatchHowOftenItIsRight) {
  // Odds of 2 to 1, cubed, are the 8 to 1 of the labels.
  std::vector<uint32_t> chosen(900);
  std::fill_n(chosen.begin(), 100, 1);
  const std::array labels = {0U, 1U};
  Context context;
  Calibration calibration;
  EXPECT_EQ(calibration.sharpness(), 1);
  calibration.Observe(Saying(2.0F / 3), {[](auto, auto) {}, labels}, chosen, context);
  EXPECT_EQ(calibration.sharpness(), 3);
}

// Trains on the rows and returns the accuracy on them.
double AccuracyOnItself(const Dataset& data, const OptionTexts& options = {}) {
  const Matrix shares = SharesOf(*Fit(NetworkLearner(), data, options), data);
  EXPECT_TRUE(AreProbabilities(shares));
  return AccuracyOf(shares, data.labels);
}

TEST(OddDataTest, OneRowOrOneClassIsLearned) {
  const auto zeros = [](std::span<float> values) {
    std::ranges::fill(values, 0);
    return 0;
  };
  for (const OptionTexts& options :
       std::vector<OptionTexts>{{{"members", "1"}},
                                {{"layers", "4"}, {"loss", "squared"}},
                                {{"layers", "4"}, {"validation", "0.9"}},
                                {{"layers", "0"}, {"optimiser", "gd"}, {"epochs", "20"}}}) {
    EXPECT_EQ(AccuracyOnItself(Generated(1, {0, 2}, 3, zeros), options), 1);
    EXPECT_EQ(AccuracyOnItself(Generated(3, {0}, 1, zeros), options), 1);
  }
}

TEST(OddDataTest, WithoutFeaturesTheCommonestClassWins) {
  size_t row = 0;
  const Dataset data = Generated(8, {}, 2, [&](std::span<float>) { return row++ < 2 ? 0 : 1; });
  EXPECT_EQ(AccuracyOnItself(data, {{"layers", "4"}}), 0.75);
}

TEST(OddDataTest, AHugeColumnIsUsedBesideConstantAndEmptyOnes) {
  size_t row = 0;
  const Dataset data = Generated(12, {0, 0, 0, 3}, 2, [&](std::span<float> values) {
    std::ranges::copy(std::array{++row % 2 == 0 ? -1e30F : 1e30F, 5.0F, NAN, NAN}, values.begin());
    return row % 2;
  });
  EXPECT_EQ(AccuracyOnItself(data, {{"layers", "8"}}), 1);
}

TEST(OddDataTest, ADateBeyondTheTrainingRowsCountsAsTheNearestOfThem) {
  const Dataset data = test::DatasetFrom(
      "day,sky\n2020-01-01,rain\n2020-01-01,rain\n2020-06-01,sun\n2020-06-01,sun\n", "sky");
  const std::string bytes =
      BytesOf(*Fit(NetworkLearner(), data, {{"layers", "4"}, {"epochs", "3"}}));
  const Matrix shares =
      SharesOf(*FromBytes(NetworkLearner(), bytes, *data.schema),
               test::RowsFrom("day\n2019-01-01\n2020-01-01\n2020-06-01\n2021-01-01\n", data));
  EXPECT_TRUE(shares.row(0).isApprox(shares.row(1)));
  EXPECT_FALSE(shares.row(1).isApprox(shares.row(2)));
  EXPECT_TRUE(shares.row(2).isApprox(shares.row(3)));
}

TEST(OddDataTest, ATableFarWiderThanLongIsLearned) {
  Random random(1);
  const auto fill = [&](std::span<float> values) {
    const size_t label = random.Below(2);
    for (float& value : values) value = static_cast<float>(random.Fraction() + 0.3 * label);
    return label;
  };
  const std::vector<size_t> features(1000);
  const auto predictor =
      Fit(NetworkLearner(), Generated(12, features, 2, fill), {{"layers", "16"}, {"epochs", "10"}});
  const Dataset fresh = Generated(20, features, 2, fill);
  EXPECT_EQ(AccuracyOf(SharesOf(*predictor, fresh), fresh.labels), 1);
}

}  // namespace
}  // namespace lyceum::learning
