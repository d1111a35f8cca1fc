#include "services/applications/composer/composer.h"

#include <gmock/gmock.h>

#include "services/applications/composer/abc.h"
#include "services/applications/composer/checker.h"
#include "services/applications/composer/variants.h"
#include "services/core/file_frame.h"
#include "tests/support/scratch.h"

namespace lyceum::composer {
namespace {

using test::Must;
using testing::HasSubstr;

std::vector<Composition> Best(const BriefText& text, Commission commission,
                              const Critic& critic = Must(Critic::Shipped())) {
  Context context;
  return Must(Compose(Must(Brief::Parse(text)), critic, commission, context)).best;
}

std::string BrokenIn(const std::string& body, const BriefText& more = {}) {
  BriefText text = more;
  text.metre = "2/4";
  text.form = more.form.empty() ? "A" : more.form;
  Context context;
  const Tune tune = Must(ReadAbc({"", "M:2/4\nL:1/8\nK:C\n" + body}, context)).at(0);
  return std::string(BrokenRule(tune, Must(Brief::Parse(text))));
}

TEST(Checker, NamesTheRuleThatATuneBreaks) {
  const std::string good = R"("C"CD E2 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)";
  EXPECT_EQ(BrokenIn(good), "");
  EXPECT_EQ(BrokenIn(good, {.range = "C4-G4"}), "range");
  EXPECT_EQ(BrokenIn(good, {.max_leap = 4}), "leaps");
  EXPECT_EQ(BrokenIn(good, {.cadence = "plagal"}), "cadence");
  EXPECT_EQ(BrokenIn(good, {.chords = "I ii V I"}), "progression");
  EXPECT_EQ(BrokenIn(good + R"("C"E2 E2 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)", {.form = "AA"}),
            "form");
  EXPECT_EQ(BrokenIn(R"("C"C_E =E2 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)"), "key");
  EXPECT_EQ(BrokenIn(R"("C"CD E3 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)"), "metre");
  EXPECT_EQ(BrokenIn(R"("C"CE D2 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)"), "harmony");
  EXPECT_EQ(BrokenIn(R"("C"CF E2 | "F"F2 A2 | "G"G2 D2 | "C"E2 C2 |)"), "harmony");
  EXPECT_EQ(BrokenIn(R"("C"CD E2 | "F"F2 A2 | "G"G2 D2 | "C"C2 C C |)"), "leaps");
  EXPECT_EQ(BrokenIn(R"("C"CD E2 | "F"F2 A2 | "G"G2 D2 | "C"E2 E2 |)"), "cadence");
  EXPECT_EQ(BrokenIn(R"("C"CD E2 | "Em"E2 G2 | "G"G2 D2 | "C"E2 C2 |)"), "progression");
}

TEST(Composer, AnyBriefGivesTunesThatPassTheChecker) {
  Random random(4);
  const auto any = [&](const auto& choices) { return choices[random.Below(choices.size())]; };
  for (uint64_t seed = 0; seed < 150; ++seed) {
    const BriefText text = {
        .key = any(std::array{"C", "f#", "Bb major", "Cb", "Am", "G# minor", "Ebm"}),
        .metre =
            any(std::array{"2/4", "3/4", "C", "C|", "3/8", "5/4", "6/8", "9/8", "12/8", "6/2"}),
        .form = any(std::array{"A", "AB", "aaba", "ABAC"}),
        .chords = any(std::array{"", "", "I vi ii V7", "i-VI-viio-V"}),
        .range = any(std::array{"", "C2-C4", "C6 B7"}),
        .max_leap = any(std::array{4U, 7U, 12U})};
    const std::vector<Composition> best = Best(text, {seed, 2});
    ASSERT_EQ(best.size(), 1) << seed;
    EXPECT_EQ(BrokenRule(best[0].tune, Must(Brief::Parse(text))), "") << best[0].abc;
  }
}

TEST(Composer, NumeralsAndNamesSpellTheSameChords) {
  const std::string abc = Best({.key = "Em", .chords = "i VI iv V7"}, {1, 1}).at(0).abc;
  EXPECT_EQ(Best({.key = "e minor", .chords = "Em, C, Am, B7"}, {1, 1}).at(0).abc, abc);
  EXPECT_NE(Best({.key = "Em", .chords = "i VI iv V7"}, {2, 1}).at(0).abc, abc);
}

TEST(Composer, RulesThatNoMelodyKeepsGiveNoTune) {
  // By steps alone, an undivided beat cannot lead to another note of the chord, so few rhythms
  // work.
  const BriefText text = {
      .metre = "2/4", .form = "ABCD", .phrase_bars = 16, .chords = "C", .max_leap = 2};
  EXPECT_THAT(Best(text, {1, 2}), testing::IsEmpty());
}

TEST(Brief, AMistakeIsNamed) {
  const std::vector<std::pair<BriefText, std::string>> cases = {
      {{.key = "G##"}, "is no key"},
      {{.key = "D dorian"}, "for a mode, give them"},
      {{.metre = "4/3"}, "is no metre"},
      {{.form = "A2"}, "is no form"},
      {{.phrase_bars = 2}, "from 3 to 16"},
      {{.chords = "I IV V"}, "do not fill 16 bars"},
      {{.chords = "I I I I V V V V"}, "bar 5 repeats bar 1"},
      {{.chords = "I", .cadence = "plagal"}, "one or the other"},
      {{.range = "D4-B4"}, "hold the key's tonic"}};
  for (const auto& [text, words] : cases)
    EXPECT_THAT(Brief::Parse(text).status().ToString(), HasSubstr(words));
}

TEST(Critic, TheBuiltInOnePutsTheExampleAboveItsVariants) {
  Context context;
  const std::vector<Tune> tunes =
      Must(ReadAbc({"", test::Contents(test::ExamplePath("composer/tunes.abc"))}, context));
  const Tune& tune = tunes.at(0);
  const Critic critic = Must(Critic::Shipped());
  EXPECT_LT(critic.Score(FeaturesOf(tunes.at(1))), 0.1) << "it breaks nearly every rule";
  Random random(1);
  const std::vector<Variant> variants = RuleBreakingVariants(tune, random);
  ASSERT_EQ(variants.size(), 7);
  for (const Variant& variant : variants)
    EXPECT_GT(critic.Score(FeaturesOf(tune)), critic.Score(FeaturesOf(variant.tune)))
        << variant.rule;
}

TEST(Critic, OppositeRatingsPickOppositeTunes) {
  const auto notes_in = [](const Composition& composition) {
    size_t notes = 0;
    for (const Bar& bar : composition.tune.bars) notes += bar.notes.size();
    return notes;
  };
  const auto picked = [&](bool likes_many) {
    std::vector<Rating> ratings;
    for (const Composition& each : Best({}, {1, 40, 40}))
      ratings.push_back({each.features, (notes_in(each) > 80) == likes_many ? 5U : 1U});
    Critic critic = Must(Critic::Shipped());
    Context context;
    EXPECT_TRUE(critic.Learn(ratings, 0, context).ok());
    return notes_in(Best({}, {2}, Must(Critic::Load({"", critic.Save()}))).at(0));
  };
  EXPECT_GT(picked(true), 80);
  EXPECT_LT(picked(false), 80);
}

std::string Format1() {
  return test::Contents(LYCEUM_SOURCE_DIR "/tests/services/applications/composer/format1.critic");
}

TEST(Critic, AFileOfFormat1OpensWhole) {
  const Critic critic = Must(Critic::Load({"", Format1()}));
  EXPECT_EQ(critic.rating_count(), 3);
  EXPECT_EQ(critic.Save(), Format1());
  const Features features = {1.5, 0.1, 0, 0, 1.2, 0.2, 0.6, 0, 0.4, 0, 0.2, 0.5, 0.6, 1};
  EXPECT_NEAR(critic.Score(features), 0.9615, 1e-4) << "as when the file was written";
}

TEST(Critic, ADamagedFileIsRefusedOrStillScores) {
  const FileFrame frame = {.magic = "LYCEUM CRITIC\r\n\x1a", .format = 1};
  const std::string body = Format1().substr(32);
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = body;
    damaged[random.Below(round % 2 == 0 ? 160 : body.size())] = static_cast<char>(random.Next());
    const absl::StatusOr<Critic> critic = Critic::Load({"", frame.Around(damaged)});
    if (critic.ok()) {
      ASSERT_THAT(critic->Score({}), testing::AllOf(testing::Ge(0), testing::Le(1)));
    }
  }
  EXPECT_THAT(Critic::Load({"", frame.Around(body.substr(1))}).status().ToString(),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace lyceum::composer
