#include "services/applications/handwriting/training.h"

#include <gmock/gmock.h>

#include "services/applications/handwriting/shapes.h"
#include "services/learning/models/model_file.h"
#include "services/learning/models/training.h"
#include "tests/support/scratch.h"

namespace lyceum::handwriting {
namespace {

using learning::Model;
using test::Must;

Characters Example(const std::string& name) {
  Context context;
  return Must(ReadCharacters({name, test::Contents(test::ExamplePath("handwriting/" + name))},
                             Labels::kRequired, context));
}

Model BuiltIn() { return Must(learning::LoadModel({"built-in", std::string(BuiltInModel())})); }

learning::Report Judge(const Model& model, const Characters& characters) {
  Context context;
  const View view = ViewOf(*model.schema).value_or(View::kPixels);
  return Must(learning::Evaluate(model, RowsOf(characters, view, context), "characters", context));
}

TEST(Handwriting, TeachingLearnsTheCorrectionsAndKeepsTheRest) {
  const Model base = BuiltIn();
  const Characters hand = Example("my_hand.jsonl");
  Context context;
  // One of each letter is taught, and the other is new.
  const Model taught = Must(Teach(base, {hand[0], hand[2]}, 0, context));
  EXPECT_LT(Judge(base, hand).Accuracy(), 0.6);
  EXPECT_EQ(Judge(taught, hand).Accuracy(), 1);
  EXPECT_GT(Judge(taught, BuiltInShapes()).Accuracy(),
            Judge(base, BuiltInShapes()).Accuracy() - 0.02);
}

TEST(Handwriting, TheClassicNetworkCanBeTaughtToo) {
  Context context;
  const Model base = Must(Train(BuiltInShapes(), {.preset = "classic", .epochs = 3}, context));
  const Characters hand = Example("my_hand.jsonl");
  EXPECT_LT(Judge(base, hand).Accuracy(), 1);
  EXPECT_EQ(Judge(Must(Teach(base, hand, 0, context)), hand).Accuracy(), 1);
}

TEST(Handwriting, AHigherRateLearnsMore) {
  const Characters hand = Example("my_hand.jsonl");
  const auto loss_at = [&](double rate) {
    Context context;
    return Judge(Must(Teach(BuiltIn(), hand, rate, context)), hand).LogLoss();
  };
  EXPECT_GT(loss_at(0.01), 2 * loss_at(1));
}

TEST(Handwriting, ASeedGivesOneModel) {
  const auto file_for = [](uint64_t seed) {
    Context context({.seed = seed});
    return SaveModel(Must(Train(BuiltInShapes(), {.epochs = 1}, context)));
  };
  const std::string file = file_for(1);
  EXPECT_TRUE(file == file_for(1));
  EXPECT_FALSE(file == file_for(2));
  EXPECT_EQ(Judge(Must(learning::LoadModel({"new", file})), Example("lyceum.jsonl")).Accuracy(), 1);
}

TEST(Handwriting, BadSettingsAreRefused) {
  Context context;
  for (const Recipe& recipe : {Recipe{.preset = "modern"}, Recipe{.rate = -1}, Recipe{.rate = NAN},
                               Recipe{.distortion = 3}})
    EXPECT_TRUE(absl::IsInvalidArgument(Train(BuiltInShapes(), recipe, context).status()));
}

// What each view shows a network is part of the format.
TEST(Handwriting, ModelsOfFormat1StillRead) {
  for (const char* const name : {"classic", "outline"}) {
    const std::string path =
        std::string(LYCEUM_SOURCE_DIR "/tests/services/applications/handwriting/format1/") + name +
        ".model";
    const Model model = Must(learning::LoadModel({name, test::Contents(path)}));
    EXPECT_EQ(Judge(model, Example("lyceum.jsonl")).Accuracy(), 1) << name;
  }
}

}  // namespace
}  // namespace lyceum::handwriting
