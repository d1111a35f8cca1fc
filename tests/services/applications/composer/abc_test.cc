#include "services/applications/composer/abc.h"

#include <gmock/gmock.h>

#include "services/applications/composer/features.h"
#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum::composer {
namespace {

using test::Must;
using testing::ElementsAre;
using testing::HasSubstr;

absl::StatusOr<std::vector<Tune>> Read(const std::string& text) {
  Context context;
  return ReadAbc({"t.abc", text}, context);
}

Tune TuneOf(const std::string& body, const std::string& key = "C") {
  return Must(Read("X:1\nM:4/4\nL:1/4\nK:" + key + "\n" + body)).at(0);
}

std::vector<int> Each(int Note::* member, const Tune& tune) {
  std::vector<int> values;
  for (const Bar& bar : tune.bars) {
    for (const Note& note : bar.notes) values.push_back(note.*member);
  }
  return values;
}

TEST(Abc, PitchesFollowTheKeyAndTheBarsAccidentals) {
  EXPECT_THAT(Each(&Note::pitch, TuneOf("C, F f c' | =F f _B ^^G | F B [CEG] {a}~A |", "D")),
              ElementsAre(49, 66, 78, 85, 65, 77, 70, 69, 66, 71, 67, 69));
  EXPECT_THAT(Each(&Note::pitch, TuneOf("F B c [K:Ebm] c", "E dorian")),
              ElementsAre(66, 71, 73, 71));
}

TEST(Abc, LengthsTakeFractionsTupletsBrokenRhythmAndTies) {
  EXPECT_THAT(Each(&Note::length, TuneOf("C3/2 D/ E// F3/4 G- | G (3ABc d | e>f g<a |")),
              ElementsAre(720, 240, 120, 360, 960, 320, 320, 320, 480, 720, 240, 240, 720));
}

TEST(Abc, RepeatsArePlayedAndAnUpbeatEndsItsBar) {
  const Tune tune = TuneOf("C | D4 |1 E3 :|2 F4 |: G4 :|");
  EXPECT_THAT(Each(&Note::pitch, tune), ElementsAre(60, 62, 64, 60, 62, 65, 67, 67));
  EXPECT_THAT(Each(&Note::onset, tune), ElementsAre(1440, 0, 0, 1440, 0, 0, 0, 0));
}

TEST(Abc, OnlyTheFirstVoiceCountsAndTextBetweenTunesIsPassedOver) {
  const std::vector<Tune> tunes = Must(
      Read("\xEF\xBB\xBFL:1/2\r\n\r\nX:1\r\nT: One\r\nV:a\r\nV:b\r\nK:C\r\nV:b\r\nC,D,|\r\nV:a\r\n"
           "ef| % end\r\n\r\nFrom a book.\r\nX:2\r\nK:C\r\nG\r\n"));
  ASSERT_EQ(tunes.size(), 2);
  EXPECT_EQ(tunes[0].title, "One");
  EXPECT_THAT(Each(&Note::pitch, tunes[0]), ElementsAre(76, 77));
  EXPECT_THAT(Each(&Note::length, tunes[1]), ElementsAre(960));
}

TEST(Abc, AMistakeIsPlaced) {
  EXPECT_THAT(Read("X:1\nK:G\nAB?c").status().ToString(), HasSubstr("t.abc:3:3"));
  EXPECT_THAT(Read("X:1\nK:H\nA").status().ToString(), HasSubstr("'H' is not a key"));
  EXPECT_THAT(Read("X:1\nK:G#\nA").status().ToString(), HasSubstr("at most seven sharps"));
  EXPECT_THAT(Read("X:1\nK:G\nA0").status().ToString(), HasSubstr("from 1 to 999"));
  EXPECT_THAT(Read("X:1\nK:G\nAB|\n\ncd|").status().ToString(), HasSubstr("in no tune"));
  EXPECT_THAT(Read("hello").status().ToString(), HasSubstr("there is no tune"));
}

TEST(Abc, DamagedTextIsRefusedOrHasFiniteFeatures) {
  const std::string sound = test::Contents(test::ExamplePath("composer/tunes.abc"));
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text = sound;
    for (int i = 0; i < 3; ++i) text[random.Below(text.size())] = sound[random.Below(sound.size())];
    for (const Tune& tune : Read(text).value_or(std::vector<Tune>()))
      ASSERT_THAT(FeaturesOf(tune), testing::Each(testing::Le(100))) << text;
  }
}

TEST(Features, AreAsCountedByHand) {
  const Features features = FeaturesOf(TuneOf(R"("C"C D E2 | "F"^c/ c3/2 G2 | "C"C D E2 |)"));
  const std::vector<double> expected = {9 / 12.0,  6 / 12.0, 2 / 6.0, 2 / 9.0, 13 / 12.0,
                                        30 / 96.0, 4 / 8.0,  1 / 8.0, 2 / 6.0, 1 / 9.0,
                                        2 / 3.0,   0,        1,       1 / 3.0};
  EXPECT_THAT(features, testing::Pointwise(testing::FloatNear(1e-6), expected));
}

}  // namespace
}  // namespace lyceum::composer
