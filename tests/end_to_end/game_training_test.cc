#include <gmock/gmock.h>

#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTrain =
    "lyceum game train checkers --games 40 --set layers=8 --set curve-points=2 "
    "--set curve-pairs=2 --out m";
constexpr const char* kAnalyze = "lyceum game analyze checkers --depth 3 --model m";

class GameTraining : public testing::Test {
 protected:
  Finished Run(const std::string& script, bool has_server) {
    return RunProgram({"bash", "-ec", "cd " + folder_.path().string() + "; " + script},
                      has_server ? server_.ClientVariables() : Words());
  }

 private:
  Scratch folder_;
  TestServer server_;
};

TEST_F(GameTraining, AJobYieldsTheModelThatALocalRunDoesAndItPlaysByName) {
  const Finished local = Run(kTrain, false);
  EXPECT_THAT(local.out, HasSubstr("after 40 of 40 games"));
  const std::string job = std::string(kTrain).insert(7, "job submit ");
  EXPECT_EQ(Run("lyceum job wait $(" + job + ")", true).out, local.out + "stored as m@1\n");
  const Finished analysis = Run(kAnalyze, true);
  EXPECT_EQ(analysis.status, 0) << analysis.err;
  EXPECT_EQ(analysis.out, Run(kAnalyze, false).out);
  EXPECT_NE(analysis.out, Run("lyceum game analyze checkers --depth 3", true).out);
  for (const bool has_server : {false, true}) {
    EXPECT_EQ(Run("lyceum game model checkers --model m", has_server).out, local.out);
    EXPECT_THAT(Run("lyceum game match checkers --first depth=2 --second model=m,depth=2 "
                    "--games 10 --seed 1",
                    has_server)
                    .out,
                HasSubstr("10 won"));
    const Finished wrong = Run("lyceum game move backgammon --move 31 --model m", has_server);
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("plays checkers, not backgammon"));
  }
}

TEST_F(GameTraining, AJobsModelWithoutANameCanBeFetchedAndKeepsItsOpponent) {
  const Finished waited =
      Run("lyceum job wait $(lyceum job submit game train checkers --games 8 --work-limit 4 --set "
          "curve-pairs=1 --opponent level=1) --out fetched",
          true);
  EXPECT_THAT(waited.err, testing::Not(HasSubstr("not kept")));
  const std::string resume = "lyceum game train checkers --resume fetched";
  EXPECT_THAT(Run(resume, false).err, HasSubstr("give them again"));
  EXPECT_THAT(Run(resume + " --opponent level=1", false).out, HasSubstr("after 8 of 8 games"));
}

TEST_F(GameTraining, AnUploadGetsItsNameOnlyIfItPlaysTheGame) {
  Run(kTrain, false);
  EXPECT_EQ(Run("lyceum game upload backgammon m m", true).status, 2);
  EXPECT_EQ(Run("lyceum game upload checkers m m", true).out, "m@1\n");
  EXPECT_EQ(Run(kAnalyze, true).out, Run(kAnalyze, false).out);
}

TEST_F(GameTraining, CheckpointsAreVersionsAndAStoppedRunIsResumed) {
  EXPECT_THAT(Run(std::string(kTrain) + " --checkpoint 15", true).out, HasSubstr("stored as m@3"));
  EXPECT_THAT(Run("lyceum game model checkers --model m@2", true).out, HasSubstr("30 of 40"));
  for (const bool has_server : {false, true}) {
    const Finished stopped = Run(std::string(kTrain) + " --work-limit 25", has_server);
    EXPECT_THAT(stopped.out, HasSubstr("after 25 of 40 games"));
    EXPECT_THAT(stopped.err, HasSubstr("--resume"));
    EXPECT_THAT(Run("lyceum game train checkers --resume m --out m", has_server).out,
                HasSubstr("after 40 of 40 games"));
  }
}

}  // namespace
}  // namespace lyceum::test
