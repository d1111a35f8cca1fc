#include <gmock/gmock.h>

#include "services/worlds/terrarium/experiment.h"
#include "services/worlds/terrarium/training.h"
#include "services/worlds/terrarium/value_map.h"
#include "tests/support/scratch.h"

namespace lyceum::terrarium {
namespace {

using test::Must;
using testing::AnyOf;
using testing::HasSubstr;

// The key that the herbivore 'a' presses.
char KeyOf(std::string_view species, const std::string& map) {
  const Ground scene = Must(ReadScene({"scene", map}));
  Ground::Cell cell = 0;
  while (scene[cell] != 'a') ++cell;
  Random random(1);
  return kKeys[Must(MakeSpecies(species, {})).instinct(scene.SightFrom(cell), 0, random)];
}

Report Compare(const Instinct& first, std::string_view second, uint32_t threads = 1) {
  Context context({.threads = threads});
  return Run({.settings = Must(Settings::Parse({{"ticks", "300"}}, 2)),
              .species = {first, Must(MakeSpecies(second, {})).instinct},
              .seed = 77,
              .worlds = 6},
             context);
}

Trained Taught(const OptionTexts& options, std::optional<Model> resumed = {}, uint64_t work = -1) {
  Context context({.work = work});
  return Must(Train(options, std::move(resumed), context));
}

TEST(SpeciesTest, EachMeetsAnObstacleInItsOwnWay) {
  EXPECT_EQ(KeyOf("greedy", "a#.*"), '6');
  EXPECT_THAT(KeyOf("reflex", "a#.*"), AnyOf('9', '3'));
  EXPECT_THAT(KeyOf("bold", "a#.*"), AnyOf('9', '3'));
  EXPECT_THAT(KeyOf("reflex", "ab.*"), AnyOf('9', '3'));
  EXPECT_EQ(KeyOf("bold", "ab.*"), '6');
}

TEST(SpeciesTest, ThePlannerBacksOutOfADeadEndAndShunsGuardedFood) {
  EXPECT_EQ(KeyOf("planner", "###.\n.a#*\n###."), '4');
  EXPECT_THAT(KeyOf("planner", "X*.a...*"), AnyOf('9', '6', '3'));
  EXPECT_EQ(KeyOf("greedy", "X*.a...*"), '4');
}

TEST(SpeciesTest, ValuesRiseTowardAPlantAndFallNearACarnivore) {
  const Ground scene = ExampleScene();
  for (const std::string_view species : {"learner", "q-learner"}) {
    const std::vector<float> values = MapValues(Must(ModelOf(species, {})), scene);
    const auto at = [&](Offset place) { return values[place.y * scene.width() + place.x]; };
    for (Move move = 0; move < kStay; ++move) {
      const Offset step = kSteps[move];
      EXPECT_GT(at({4, 4}), at(Offset(4, 4) + step)) << species;
      EXPECT_GT(at(Offset(4, 4) + step), at(Offset(4, 4) + step + step + step)) << species;
      EXPECT_LT(at(Offset(12, 4) + step), at({8, 0}) - 0.2) << species;
    }
  }
}

TEST(SpeciesTest, FreshLearnersEatTwiceAsOftenAsARandomWalkerAndAreAttackedHalfAsOften) {
  for (const OptionTexts& options :
       {OptionTexts{{"moves", "200000"}}, OptionTexts{{"method", "q"}, {"moves", "1000000"}}}) {
    const SourceText file{"model", SaveModel(Taught(options).model)};
    EXPECT_EQ(Must(MakeSpecies("", file)).name, options.size() == 1 ? "learner" : "q-learner");
    const Report report = Compare(Must(MakeSpecies("", file)).instinct, "random");
    EXPECT_GT(report.species[0].meal_rate.value, 2 * report.species[1].meal_rate.value);
    EXPECT_LT(report.species[0].attack_rate.value, report.species[1].attack_rate.value / 2);
  }
}

TEST(SpeciesTest, TheNetworkIsTheClassicOneAndGoesOnFromWhereItStopped) {
  const Model stopped = Taught({}, {}, 1000).model;
  EXPECT_THAT(stopped.network.shape().sizes, testing::ElementsAre(147, 20, 1));
  EXPECT_NEAR(stopped.steps, 1000, 50);
  EXPECT_NEAR(Taught({{"moves", "1000"}}, stopped).model.steps, 2000, 100);
}

TEST(SpeciesTest, TheFirstFormatOpensAndADamagedFileDoesNot) {
  SourceText file{
      "old", test::Contents(LYCEUM_SOURCE_DIR "/tests/services/worlds/terrarium/format1.model")};
  EXPECT_EQ(SaveModel(Must(LoadModel(file))), file.bytes);
  file.bytes[100] ^= 1;
  EXPECT_EQ(ReasonOf(LoadModel(file).status()), "INVALID_MODEL");
  const Model other{learning::Network({{147, 20, 2}})};
  EXPECT_THAT(MessageOf(LoadModel({"other", SaveModel(other)}).status()),
              HasSubstr("not a herbivore's"));
}

TEST(ExperimentTest, TheIntervalIsStudents) {
  // The standard error is the root of a half, and tables give 2.776 for four degrees of freedom.
  const Mean mean = Mean::Of(std::vector<double>{1, 2, 3, 4, 5});
  EXPECT_EQ(mean.value, 3);
  EXPECT_NEAR(mean.margin.value_or(0), 2.776 * 0.7071, 0.001);
  EXPECT_FALSE(Mean::Of(std::vector<double>{1}).margin);
}

TEST(ExperimentTest, ThreadsDoNotChangeTheReport) {
  const Instinct learner = Must(MakeSpecies("learner", {})).instinct;
  const Report alone = Compare(learner, "planner");
  EXPECT_EQ(alone.species[1].curve.front().value, 15);
  EXPECT_EQ(Compare(learner, "planner", 3).species[1].births.margin,
            alone.species[1].births.margin);
}

TEST(SceneTest, IsReadAsEditorsSaveIt) {
  EXPECT_EQ(Must(ReadScene({"s", "\xEF\xBB\xBF\r\n.x \r\n\r\n*A\r\n"})).Row(1), "*a");
  EXPECT_THAT(MessageOf(ReadScene({"s", "..\n...\n"}).status()), HasSubstr("s:2:1"));
  EXPECT_THAT(MessageOf(ReadScene({"s", "* X"}).status()), HasSubstr("use . for bare ground"));
  EXPECT_THAT(MessageOf(ReadScene({"s", std::string(101, '.')}).status()), HasSubstr("at most"));
}

}  // namespace
}  // namespace lyceum::terrarium
