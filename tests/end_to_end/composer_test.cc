#include <fmt/core.h>

#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

class ComposerTest : public BothWays {
 protected:
  std::string Inside(const std::string& script) const {
    return fmt::format("set -e -o pipefail; tunes={}; cd {}; {}", ExamplePath("composer/tunes.abc"),
                       scratch_.path().string(), script);
  }
};

TEST_F(ComposerTest, TheExampleInEachHelpTextWorks) {
  ExpectHelpExamplesToWork({"compose", "critic judge"});
}

TEST_F(ComposerTest, OtherProgramsReadTheSameMusicFromTheAbcAndTheMidi) {
  // Each melody note's start, to the nearest 32nd, and its pitch; the tempo and the signatures.
  const std::string heard =
      R"(heard() { midicsv $1 | awk -F', ' '$3 == "Note_on_c" && $4 == 0 && $6 > 0 )"
      R"({ print int($2 / 60 + 0.5), $5 } $3 == "Tempo" { print int($4 / 100) } )"
      R"($3 ~ /_signature/ { print $3, $4, $5 }' | sort -u; }; )";
  for (const char* brief : {"--key C", "--key G#m --metre 6/8 --tempo 80", "--key Cb --metre 3/2",
                            "--key Fm --metre 9/8 --range C2-C7 --max-leap 12",
                            "--key 'D dor' --metre 5/4 --chords 'Dm Bb E7 A'"}) {
    const std::string script = fmt::format(
        "lyceum compose {} --seed 5 --out t.abc --midi t.mid; abc2midi t.abc -o theirs.mid >log; "
        "if grep -v gchord log | grep -i 'error\\|warning'; then exit 9; fi; {}",
        brief, heard);
    const std::vector<Words> ours = Table(Inside(script + "heard t.mid"));
    EXPECT_GT(ours.size(), 40);
    EXPECT_EQ(ours, Table(Inside(heard + "heard theirs.mid"))) << brief;
  }
}

TEST_F(ComposerTest, TheMidiHasTheChords) {
  EXPECT_EQ(Both(Inside("lyceum compose --key Am --chords 'i V7' --seed 1 --out t.abc --midi t.mid;"
                        R"(midicsv t.mid | awk -F', ' '$1 == 3 && $3 == "Note_on_c" && $2 < 3840 )"
                        R"({ printf "%d:%d ", $2, $5 }')"))
                .out,
            "0:45 0:48 0:52 1920:52 1920:56 1920:59 1920:62 ");
}

TEST_F(ComposerTest, RatingsAddUpInAFileOrOnAServer) {
  const std::string script = Inside(
      "lyceum critic rate mine $tunes 1,5,1; lyceum compose --seed 1 | lyceum critic rate mine - 2;"
      "lyceum critic train mine $tunes; lyceum critic rate mine $tunes 2,5,1;"
      "lyceum compose --seed 2 --critic mine");
  const Finished local = RunProgram({"bash", "-c", script});
  const Finished remote = RunProgram({"bash", "-c", script}, server_.ClientVariables());
  EXPECT_THAT(local.out, testing::StartsWith("the critic has 3 ratings\nthe critic has 4 ratings\n"
                                             "learnt from 3 tunes\nthe critic has 4 ratings\nX:1"))
      << local.err;
  EXPECT_THAT(remote.out, HasSubstr("4 ratings\nstored as mine@4\n")) << remote.err;
  EXPECT_THAT(remote.out, testing::EndsWith(local.out.substr(local.out.find("X:1"))));
}

TEST_F(ComposerTest, MistakesAreRefusedAndOverwriteNothing) {
  for (const auto& [script, words] :
       {std::pair("lyceum compose --key H", "'H' is no key"),
        std::pair("lyceum compose --count 5 --candidates 2", "at least as many"),
        std::pair("lyceum critic rate new $tunes 5", "3 tunes with 1 rating"),
        std::pair("lyceum critic rate new $tunes 5,6,1", "from 1 to 5")}) {
    const Finished finished = Both(Inside(script));
    EXPECT_EQ(finished.status, 2) << script;
    EXPECT_THAT(finished.err, HasSubstr(words));
  }
  const std::string other = scratch_.Write("notes.txt", "mine");
  EXPECT_THAT(RunProgram({"bash", "-c", Inside("lyceum critic train notes.txt $tunes")}).err,
              HasSubstr("it is not a critic"));
  EXPECT_EQ(Contents(other), "mine");
}

}  // namespace
}  // namespace lyceum::test
