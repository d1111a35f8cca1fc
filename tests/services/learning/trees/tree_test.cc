#include "services/core/simd.h"
#include "services/learning/trees/learners.h"
#include "services/learning/trees/pruning.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using testing::HasSubstr;

std::string TextOf(const std::string& table, const OptionTexts& options = {}) {
  const Dataset data = test::DatasetFrom(table, "y");
  return Fit(TreeLearner(), data, options)->Text(*data.schema);
}

// The scores of the root's candidates, as "subject: detail".
std::vector<std::string> RootCandidates(const Dataset& data, const std::string& criterion) {
  Context context({.trace = true});
  EXPECT_TRUE(
      TryTraining(TreeLearner(), data, {{"criterion", criterion}, {"depth", "1"}}, context).ok());
  std::vector<std::string> candidates;
  for (const TraceStep& step : context.trace().steps) {
    if (step.kind == "candidate") candidates.push_back(step.subject + ": " + step.detail);
  }
  return candidates;
}

TEST(TreeTest, ScoresPlayTennisAsTheTextbooksDo) {
  const Dataset data = test::DatasetFrom(test::kPlayTennis, "Play");
  EXPECT_THAT(RootCandidates(data, "gain"),
              testing::UnorderedElementsAre(
                  "Outlook: information gain 0.2467", "Humidity: information gain 0.1518",
                  "Wind: information gain 0.0481", "Temperature: information gain 0.0292"));
  EXPECT_THAT(RootCandidates(data, "gain-ratio"), testing::Contains("Outlook: gain ratio 0.1564"));
  EXPECT_THAT(RootCandidates(data, "gini"),
              testing::Contains("Outlook: fall in Gini index 0.1163"));
  EXPECT_THAT(RootCandidates(data, "correct"),  // From 9 of 14 to 10.
              testing::Contains("Outlook: rise in share correct 0.0714"));
}

TEST(TreeTest, GrowsQuinlansTree) {
  const Dataset data = test::DatasetFrom(test::kPlayTennis, "Play");
  EXPECT_EQ(Fit(TreeLearner(), data)->Text(*data.schema), R"(Outlook = Overcast: Yes (4)
Outlook = Rain
|   Wind = Strong: No (2)
|   Wind = Weak: Yes (3)
Outlook = Sunny
|   Humidity = High: No (3)
|   Humidity = Normal: Yes (2)

Number of leaves: 5
Size of the tree: 8
)");
}

TEST(TreeTest, AnUnknownCategoryGetsTheSharesOfItsNode) {
  const Dataset data = test::DatasetFrom(test::kPlayTennis, "Play");
  const Dataset foggy =
      test::RowsFrom("Outlook,Temperature,Humidity,Wind\nFog,Hot,High,Weak\n", data);
  EXPECT_FLOAT_EQ(SharesOf(*Fit(TreeLearner(), data), foggy)(0, 1), 9.0F / 14);
}

TEST(TreeTest, MissingValuesGoWhereTheyFit) {
  EXPECT_THAT(TextOf("x,y\n0.1,a\n0.2,a\n?,a\n0.7,b\n0.8,b\n0.9,b\n0.9,b\n"),
              HasSubstr("x <= 0.45 or missing: a (3)\nx > 0.45: b (4)\n"));
  EXPECT_THAT(TextOf("x,y\n1,a\n2,a\n3,a\n?,b\n?,b\n?,b\n"),
              HasSubstr("x is known: a (3)\nx is missing: b (3)\n"));
  EXPECT_THAT(TextOf("x,y\np,a\np,a\np,a\nq,b\nq,b\n?,b\n"),
              HasSubstr("x = q or missing: b (3)\n"));
}

TEST(TreeTest, KeepsToItsLimits) {
  const std::string table = "x,y\n1,a\n2,b\n3,b\n4,b\n5,b\n6,b\n7,c\n8,c\n";
  EXPECT_THAT(TextOf(table, {{"prune", "0"}}), HasSubstr("leaves: 3"));
  EXPECT_THAT(TextOf(table, {{"depth", "1"}}), HasSubstr("x <= 6.5: b (6/1)\n"));
  EXPECT_THAT(TextOf(table, {{"prune", "0"}, {"leaf-size", "4"}}),
              HasSubstr("x <= 4.5: b (4/1)\n"));
}

// The example of chapter 4 of Quinlan's "C4.5".
TEST(TreeTest, PrunesASubtreeThatSavesOneRow) {
  const ErrorEstimate estimate(0.25);
  EXPECT_NEAR(estimate(6, 0) + estimate(9, 0) + estimate(1, 0), 3.273, 0.002);
  EXPECT_NEAR(estimate(16, 1), 2.512, 0.05);
  std::string table = "x,y\nu,b\n";
  for (int i = 0; i < 15; ++i) table += i < 6 ? "p,a\n" : "q,a\n";
  EXPECT_THAT(TextOf(table, {{"prune", "0"}}), HasSubstr("x = u: b (1)"));
  EXPECT_THAT(TextOf(table), testing::StartsWith(": a (16/1)\n"));
}

TEST(TreeTest, GraphvizQuotesWhatUsersWrote) {
  const Dataset data =
      test::DatasetFrom("x,y\n\"p\"\"]\",a&b\n\"p\"\"]\",a&b\nq\\,b\nq\\,b\n", "y");
  EXPECT_EQ(Fit(TreeLearner(), data)->Graphviz(*data.schema), R"dot(digraph tree {
  n0 [label="x"];
  n0 -> n1 [label="= p\"]"];
  n0 -> n2 [label="= q\\"];
  n1 [label="a&amp;b (2)", shape=box];
  n2 [label="b (2)", shape=box];
}
)dot");
}

double Purity(const std::vector<double>& counts, const std::string& criterion) {
  const double rows = std::reduce(counts.begin(), counts.end());
  if (criterion == "correct") return std::ranges::max(counts);
  double purity = 0;
  for (const double count : counts) {
    if (count > 0) purity += count * (criterion == "gini" ? count / rows : std::log2(count / rows));
  }
  return purity;
}

double BestGainByBruteForce(const Dataset& data, const std::string& criterion) {
  std::vector<double> all(data.schema->class_count());
  for (const uint32_t label : data.labels) ++all[label];
  const std::span<const float> values(data.values.data(), data.size());
  double best = 0;
  for (const float cut : values) {
    std::vector<double> left(all.size());
    std::vector<double> right(all.size());
    for (size_t row = 0; row < values.size(); ++row)
      ++(values[row] <= cut ? left : right)[data.labels[row]];
    best =
        std::max(best, Purity(left, criterion) + Purity(right, criterion) - Purity(all, criterion));
  }
  return best / static_cast<double>(data.size());
}

TEST(TreeTest, FindsTheBestCutAtEverySizeAndWidth) {
  Random random(1);
  for (int round = 0; round < 36; ++round) {
    LimitSimd(static_cast<SimdWidth>(round % 3));
    const size_t spread = round % 4 == 0 ? 12 : 1000;
    const Dataset data = Generated(12 + random.Below(200), {0}, 4, [&](std::span<float> values) {
      values[0] = static_cast<float>(random.Below(spread)) / 7 - 1;
      return random.Below(4);
    });
    for (const std::string criterion : {"gain", "gini", "correct"}) {
      const std::string found = RootCandidates(data, criterion).at(0);
      EXPECT_NEAR(std::stod(found.substr(found.rfind(' '))), BestGainByBruteForce(data, criterion),
                  1e-4);
    }
  }
}

TEST(TreeTest, UnprunedItKnowsEveryRowAlsoAfterReloading) {
  Random random(2);
  const Dataset data = Generated(400, {0, 0, 5}, 3, [&](std::span<float> values) {
    values[0] = static_cast<float>((random.Fraction() - 0.5) * 1e30);
    values[1] = random.Below(4) == 0 ? NAN : static_cast<float>(random.Below(30));
    values[2] = random.Below(4) == 0 ? NAN : static_cast<float>(random.Below(5));
    return random.Below(3);
  });
  const std::string bytes = BytesOf(*Fit(TreeLearner(), data, {{"prune", "0"}}));
  EXPECT_EQ(AccuracyOf(SharesOf(*FromBytes(TreeLearner(), bytes, *data.schema), data), data.labels),
            1);
}

TEST(TreeTest, LoadsWalksAndPrintsAVeryDeepTree) {
  constexpr size_t kDepth = 50'000;
  const Dataset data = test::DatasetFrom("x,y\n1,a\n2,b\n", "y");
  ArchiveWriter writer;
  writer.Put<uint64_t>(1);
  writer.Put<uint8_t>(0);
  for (size_t i = 0; i < kDepth; ++i) {
    writer.Put<uint8_t>(1);
    writer.Put(-5.0F);
    writer.Put(std::array<uint8_t, 3>{4, 0, 1});
  }
  writer.Put(std::array<uint8_t, 3>{4, 1, 1});
  const auto tree = FromBytes(TreeLearner(), writer.bytes(), *data.schema);
  ASSERT_NE(tree, nullptr);
  EXPECT_EQ(SharesOf(*tree, data)(0, 1), 1);
  EXPECT_LT(tree->Text(*data.schema).size(), 500 * kDepth);
}

}  // namespace
}  // namespace lyceum::learning
