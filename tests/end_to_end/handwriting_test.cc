#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class HandwritingTest : public BothWays {
 protected:
  Finished Here(const std::string& script) {
    return Both("set -e; cd " + scratch_.path().native() + "; E=examples/handwriting; " + script);
  }
};

TEST_F(HandwritingTest, TheBuiltInModelClassifiesEachForm) {
  EXPECT_EQ(Here("lyceum classify handwriting $E/lyceum.jsonl").out, "L\nY\nC\nE\nU\nM\n");
  EXPECT_EQ(Here("lyceum classify handwriting $E/seven.png").out, "7\n");
  std::string letter_t = "T";
  std::string blank = "X";
  for (int i = 0; i < 20 * 16; ++i) {
    letter_t += i < 32 || i % 16 == 7 || i % 16 == 8 ? ",1" : ",0";
    blank += ",0";
  }
  scratch_.Write("rows.csv", letter_t + "\n" + blank + "\n");
  EXPECT_EQ(Here("gzip < rows.csv | lyceum classify handwriting -").out, "T\n?\n");
  EXPECT_THAT(Here("lyceum evaluate handwriting $E/lyceum.jsonl").out,
              HasSubstr("accuracy  1.0000"));
}

TEST_F(HandwritingTest, GuessesAreRanked) {
  const Words cells =
      Table("lyceum handwriting read examples/handwriting/seven.png --guesses 3").at(0);
  ASSERT_EQ(cells.size(), 6);
  EXPECT_EQ(cells[0], "7");
  EXPECT_TRUE(cells[1] > cells[3] && cells[3] >= cells[5]);
  ExpectHelpExamplesToWork(
      {"handwriting", "handwriting read", "handwriting teach", "handwriting train"});
}

TEST_F(HandwritingTest, ASecondTeachingAddsToTheFirst) {
  EXPECT_EQ(Here("lyceum handwriting teach $E/my_hand.jsonl --out mine >/dev/null;"
                 "lyceum handwriting teach $E/seven.png --as f --out mine >/dev/null;"
                 "lyceum classify mine $E/my_hand.jsonl; lyceum classify mine $E/seven.png")
                .out,
            "A\nA\nE\nE\nF\n");
}

TEST_F(HandwritingTest, AModelIsNotReplacedByAnotherKind) {
  const Finished finished = Here(R"(
      lyceum critic rate c examples/composer/tunes.abc 5,1,4 >/dev/null
      lyceum handwriting teach $E/my_hand.jsonl --out h >/dev/null
      lyceum handwriting teach $E/my_hand.jsonl --out c 2>&1 | grep -c "a critic, for"
      lyceum handwriting train --preset classic --epochs 1 --out c || echo $?
      lyceum train examples/learning/tennis.csv --out h || echo $?
      lyceum classify h $E/seven.png
      lyceum critic judge examples/composer/tunes.abc --critic c | wc -l)");
  EXPECT_EQ(finished.out, "1\n2\n2\n7\n3\n");
  EXPECT_THAT(finished.err, HasSubstr("'c' is a critic"));
  EXPECT_THAT(finished.err, HasSubstr("'h' is a handwriting model"));
}

TEST_F(HandwritingTest, TheClassicNetworkLearnsFromSeveralFiles) {
  const Finished trained =
      Here("lyceum handwriting train $E/my_hand.jsonl $E/lyceum.jsonl --preset classic --epochs 1");
  EXPECT_THAT(trained.out, testing::AllOf(HasSubstr("256-25-36, sigmoid units"),
                                          HasSubstr("100.0% right on 10 training")));
}

TEST_F(HandwritingTest, MistakesAreNamed) {
  for (const auto& [script, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"lyceum handwriting teach $E/seven.png", "with --as"},
           {"lyceum handwriting teach $E/my_hand.jsonl --out handwriting", "the built-in model"},
           {"lyceum handwriting read $E/seven.png --guesses 37", "at most 36"},
           {"lyceum classify handwriting --value p0=1", "comes as a file"},
           {"lyceum train examples/learning/tennis.csv --learner tree --out tennis >/dev/null;"
            "lyceum handwriting read $E/seven.png --model tennis",
            "does not read handwriting"}}) {
    const Finished finished = Here(script);
    EXPECT_EQ(finished.status, 2) << script;
    EXPECT_THAT(finished.err, testing::AllOf(StartsWith("lyceum: "), HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace lyceum::test
