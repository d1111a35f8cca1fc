#include "services/learning/bayes/learners.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using testing::HasSubstr;

// The probability of the first class for the first of `rows`.
float FirstShare(const Dataset& data, const std::string& rows, const OptionTexts& options = {}) {
  return SharesOf(*Fit(BayesLearner(), data, options), test::RowsFrom(rows, data))(0, 0);
}

double Posterior(double first, double second) { return first / (first + second); }

TEST(BayesTest, ClassifiesPlayTennisAsTheTextbooksDo) {
  const Dataset data = test::DatasetFrom(test::kPlayTennis, "Play");
  const std::string header = "Outlook,Temperature,Humidity,Wind\n";
  EXPECT_NEAR(FirstShare(data, header + "Sunny,Cool,High,Strong\n", {{"m", "0"}}), 0.7954, 5e-5);
  EXPECT_NEAR(FirstShare(data, header + "?,Cool,High,Strong\n", {{"m", "0"}}), 0.590, 5e-4);
  EXPECT_NEAR(FirstShare(data, header + "Overcast,?,?,?\n"), Posterior(5 * 1.0 / 8, 9 * 5.0 / 12),
              1e-6);
  EXPECT_NEAR(FirstShare(data, header + "Overcast,?,?,?\n", {{"m", "6"}}),
              Posterior(5 * 2.0 / 11, 9 * 6.0 / 15), 1e-6);
  EXPECT_THAT(Fit(BayesLearner(), data, {{"m", "0"}})->Text(*data.schema),
              testing::ContainsRegex("Sunny +0.6000 +0.2222\n"));
}

TEST(BayesTest, StillDecidesWhenEveryLikelihoodIsZero) {
  const Dataset data = test::DatasetFrom("p,q,y\nu,u,a\nv,v,b\n", "y");
  EXPECT_FLOAT_EQ(FirstShare(data, "p,q\nu,v\n", {{"m", "0"}}), 0.5);
}

TEST(BayesTest, MixesGaussiansWithCategories) {
  // Means 2 and 7, and variances 1 and 8.
  const Dataset data = test::DatasetFrom("x,c,y\n1,u,a\n2,u,a\n3,v,a\n5,v,b\n9,u,b\n?,v,b\n", "y");
  EXPECT_NEAR(FirstShare(data, "x,c\n4,u\n", {{"m", "0"}}),
              Posterior(2 * std::exp(-2), std::exp(-9.0 / 16) / std::sqrt(8)), 1e-6);
}

// Example 13.1 of Manning, Raghavan and Schuetze, "Introduction to Information Retrieval".
constexpr const char* kChinaCounts =
    "beijing,chinese,japan,macao,shanghai,tokyo,y\n"
    "1,2,0,0,0,0,a\n0,2,0,0,1,0,a\n0,1,0,1,0,0,a\n0,1,1,0,0,1,b\n";
constexpr const char* kChinaQuery = "beijing,chinese,japan,macao,shanghai,tokyo\n0,3,1,0,0,1\n";

// The same table, with each column as a word.
Dataset AsWords(const Dataset& table) {
  auto schema =
      std::make_shared<Schema>(Schema{.text_columns = {"text"}, .label = table.schema->label});
  Context context;
  schema->vocabulary.Learn(
      std::array<std::string_view, 1>{"beijing chinese japan macao shanghai tokyo"}, context);
  Dataset data{.schema = schema, .values = Matrix(table.size(), 0), .labels = table.labels};
  for (uint32_t row = 0; row < table.size(); ++row) {
    for (uint32_t word = 0; word < table.values.cols(); ++word) {
      if (table.values(row, word) > 0) data.words.Append({word, table.values(row, word)});
    }
    data.words.EndRow();
  }
  return data;
}

TEST(BayesTest, CountsWordsAndColumnsAsTheTextbookDoes) {
  const double in_china = std::pow(3.0 / 7, 3) / 14 / 14;
  const double elsewhere = std::pow(2.0 / 9, 5);
  const std::map<std::string, double> expected = {
      {"multinomial", Posterior(3 * in_china, elsewhere)},
      {"complement", Posterior(1 / elsewhere, 1 / in_china)},
      {"bernoulli", Posterior(3 * 0.8 * 0.2 * 0.2 * std::pow(0.6, 3), std::pow(2.0 / 3, 6))}};
  const Dataset table = test::DatasetFrom(kChinaCounts, "y");
  const Dataset query = AsWords(test::RowsFrom(kChinaQuery, table));
  for (const auto& [model, share] : expected) {
    EXPECT_NEAR(FirstShare(table, kChinaQuery, {{"numbers", model}, {"alpha", "1"}}), share, 1e-6);
    const auto by_words = Fit(BayesLearner(), AsWords(table), {{"words", model}, {"alpha", "1"}});
    EXPECT_NEAR(SharesOf(*by_words, query)(0, 0), share, 1e-6) << model;
  }
}

TEST(BayesTest, WeighsAWordByItsLikelihoodRatio) {
  const Dataset table = test::DatasetFrom(kChinaCounts, "y");
  const auto predictor =
      Fit(BayesLearner(), AsWords(table), {{"words", "multinomial"}, {"alpha", "1"}});
  const auto weights = predictor->WeighWords(AsWords(test::RowsFrom(kChinaQuery, table)), 0, 0);
  ASSERT_EQ(weights.size(), 3);
  EXPECT_NEAR(weights[0].weight, 3 * std::log((3.0 / 7) / (2.0 / 9)), 1e-5);
  EXPECT_NEAR(weights[1].weight, std::log((1.0 / 14) / (2.0 / 9)), 1e-5);
}

TEST(BayesTest, SkipsAMissingPixel) {
  const Dataset data = test::DatasetFrom("p,q,y\n1,0,a\n1,1,a\n?,0,a\n0,1,b\n", "y");
  EXPECT_NEAR(FirstShare(data, "p,q\n1,?\n", {{"numbers", "bernoulli"}, {"alpha", "1"}}),
              Posterior(3 * 3.0 / 4, 1.0 / 3), 1e-6);
}

TEST(BayesTest, RefusesNegativeCounts) {
  Context context;
  const auto trained = TryTraining(BayesLearner(), test::DatasetFrom("x,y\n-2,a\n1,b\n", "y"),
                                   {{"numbers", "multinomial"}}, context);
  EXPECT_THAT(MessageOf(trained.status()), HasSubstr("column 'x' holds -2"));
}

TEST(BayesTest, AnUpdateWithNewClassesAndCategoriesEqualsRetraining) {
  const Dataset all = MixedTable(200, 1);
  Split split;
  for (uint32_t row = 0; row < all.size(); ++row) {
    const bool is_new = row > 120 || all.labels[row] == 2 || all.values(row, 3) >= 25;
    (is_new ? split.held_out : split.kept).push_back(row);
  }
  Dataset first = all.Subset(split.kept);
  auto smaller = std::make_shared<Schema>(*all.schema);
  smaller->label.categories.resize(2);
  smaller->features[3].categories.resize(25);
  first.schema = smaller;
  split.kept.insert(split.kept.end(), split.held_out.begin(), split.held_out.end());
  for (const std::string model : {"gaussian", "bernoulli", "multinomial", "complement"}) {
    const std::string saved = BytesOf(*Fit(BayesLearner(), first, {{"numbers", model}}));
    const auto updated =
        FromBytes(BayesLearner(), saved, *smaller)->Updated(all.Subset(split.held_out));
    const auto retrained = Fit(BayesLearner(), all.Subset(split.kept), {{"numbers", model}});
    EXPECT_EQ(BytesOf(*updated), BytesOf(*retrained)) << model;
    EXPECT_TRUE(SharesOf(*updated, all) == SharesOf(*retrained, all)) << model;
  }
}

TEST(BayesTest, ADamagedModelIsRefusedOrStillGivesProbabilities) {
  const Dataset data = MixedTable(20, 2);
  for (const std::string model : {"gaussian", "bernoulli", "multinomial", "complement"})
    ExpectDamageIsHarmless(BayesLearner(), *Fit(BayesLearner(), data, {{"numbers", model}}), data);
}

}  // namespace
}  // namespace lyceum::learning
