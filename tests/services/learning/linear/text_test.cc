#include <map>

#include "services/learning/data/hierarchy.h"
#include "services/learning/linear/features.h"
#include "services/learning/linear/learners.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

constexpr std::array<std::string_view, 5> kTopics = {"comp/sys/ibm", "comp/sys/mac",
                                                     "comp/graphics", "rec/autos", "rec/hockey"};

std::string Filler(Random& random) {
  std::string text = "the post ";
  for (int i = 0; i < 6; ++i) text.append("w").append(std::to_string(random.Below(60))).append(" ");
  return text;
}

// Each document has filler and names its topic, a quarter of them without the last level.
Dataset Posts(size_t count, uint64_t seed, size_t topics = kTopics.size()) {
  Random random(seed);
  std::string lines;
  for (size_t i = 0; i < count; ++i) {
    const std::string_view topic = kTopics[i % topics];
    const size_t named = random.Below(4) == 0 ? topic.rfind('/') : topic.size();
    lines.append(topic).append("\t").append(Filler(random));
    lines.append(topic.substr(0, named)).append("\n");
  }
  return test::DatasetFrom(lines);
}

Dataset Document(std::string_view text, const Dataset& like) {
  Context context;
  return {.schema = like.schema,
          .values = Matrix(1, 0),
          .words = like.schema->vocabulary.Count(std::span(&text, 1), context)};
}

uint32_t ClassNamed(const Dataset& data, std::string_view name) {
  const std::vector<std::string>& names = data.schema->label.categories;
  return std::ranges::find(names, name) - names.begin();
}

std::map<std::string_view, float> WeightsOfWords(const Predictor& predictor,
                                                 const Dataset& document, std::string_view label) {
  std::map<std::string_view, float> weights;
  for (const auto [word, weight] : predictor.WeighWords(document, 0, ClassNamed(document, label)))
    weights[document.schema->vocabulary.word(word)] = weight;
  return weights;
}

TEST(TfIdfTest, WeighsRareAndRepeatedWordsAndHasALengthOfOne) {
  const Dataset data = test::DatasetFrom(
      "a\tthe cat sat on a mat\nb\tthe dog sat by a door\nb\tthe bird flew to a tree\n");
  const Features features = Features::Fit(data);
  std::vector<Term> buffer;
  const auto terms = features.TermsOf(Document("the cat cat cat sat unknown", data), 0, buffer);
  // 1, (1 + ln(3) / 2) (1 + ln 2)^1.5 = 3.4133 and (1 + ln(4 / 3))^1.5 = 1.4612, over 3.8452.
  ASSERT_EQ(terms.size(), 3);
  EXPECT_NEAR(terms[0].value, 0.2601, 1e-4);
  EXPECT_NEAR(terms[1].value, 0.8877, 1e-4);
  EXPECT_NEAR(terms[2].value, 0.3800, 1e-4);
}

TEST(TextTest, IsSureOnlyOfTheLevelsThatADocumentNames) {
  const Dataset data = Posts(500, 1);
  const auto predictor = Fit(TextLearner(), data);
  const Hierarchy hierarchy(data.schema->label.categories);
  // For each level of comp/sys/mac, over many fillers.
  const auto mean_probabilities = [&](const std::string& words) {
    Random random(2);
    std::array<double, 3> means = {};
    for (int i = 0; i < 100; ++i) {
      const Matrix shares = SharesOf(*predictor, Document(Filler(random) + words, data));
      const auto path = hierarchy.Path(ClassNamed(data, "comp/sys/mac"), RowOf(shares, 0));
      for (size_t level = 0; level < means.size(); ++level)
        means[level] += path.at(level).probability / 100;
    }
    return means;
  };
  using testing::Gt;
  EXPECT_THAT(mean_probabilities("comp sys"),
              testing::ElementsAre(Gt(0.9), Gt(0.8), testing::DoubleNear(0.5, 0.2)));
  EXPECT_THAT(mean_probabilities("comp sys mac"), testing::Each(Gt(0.9)));
  EXPECT_THAT(mean_probabilities("rec autos"), testing::Each(testing::Lt(0.1)));
}

TEST(TextTest, IsAsConfidentAsItIsRightOnRowsThatItHasNotSeen) {
  const Dataset data = Posts(1000, 2);
  Context context;
  const HeldOut held_out =
      test::Must(TryTraining(TextLearner(), data, {}, context)).held_out.value_or(HeldOut());
  ASSERT_EQ(held_out.rows.size(), 1000);
  // In four topics of five, a quarter of the documents leave a choice of two.
  const double accuracy = AccuracyOf(held_out.predictions, data.Subset(held_out.rows).labels);
  EXPECT_NEAR(accuracy, 0.9, 0.03);
  EXPECT_NEAR(held_out.predictions.rowwise().maxCoeff().mean(), accuracy, 0.03);
}

TEST(TextTest, NamesTheWordsThatDecided) {
  for (const size_t topics : {2, 5}) {
    const Dataset data = Posts(300, 3, topics);
    const Dataset document = Document("the Mac w7 and IBM", data);
    for (const LearnerEntry& learner : {TextLearner(), LinearLearner(), PerceptronLearner()}) {
      const auto predictor = Fit(learner, data);
      auto weights = WeightsOfWords(*predictor, document, "comp/sys/mac");
      EXPECT_EQ(weights.size(), 4);
      EXPECT_GT(weights["mac"], 2 * std::max(std::abs(weights["the"]), std::abs(weights["w7"])));
      EXPECT_LT(weights["ibm"], 0);
      EXPECT_GT(WeightsOfWords(*predictor, document, "comp/sys/ibm")["ibm"], 0);
    }
  }
}

TEST(TextTest, PredictsTheSameAloneInABatchAndAfterReloading) {
  for (const Dataset& data : {Posts(100, 4), MixedTable(100, 4)}) {
    for (const LearnerEntry& learner : {TextLearner(), LinearLearner(), PerceptronLearner()}) {
      const auto predictor = Fit(learner, data);
      const auto reloaded = FromBytes(learner, BytesOf(*predictor), *data.schema);
      EXPECT_TRUE(SharesOneByOne(*reloaded, data) == SharesOf(*predictor, data));
    }
  }
}

TEST(TextTest, ADamagedModelIsRefusedOrStillGivesProbabilities) {
  const Dataset data = Posts(10, 5);
  ExpectDamageIsHarmless(TextLearner(), *Fit(TextLearner(), data), data);
}

}  // namespace
}  // namespace lyceum::learning
