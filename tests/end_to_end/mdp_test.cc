#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using MdpTest = BothWays;

TEST_F(MdpTest, TheExampleInEachHelpTextWorks) {
  ExpectHelpExamplesToWork({"mdp solve", "mdp learn"});
}

TEST_F(MdpTest, AGridsPolicyIsDrawnAsArrows) {
  EXPECT_THAT(Both("lyceum mdp solve examples/mdp/4x3.grid --draw").out,
              StartsWith(" →  →  → +1\n ↑  #  ↑ -1\n ↑  ←  ←  ←\n\n 0.812  0.868  0.918  1.000\n"));
}

TEST_F(MdpTest, CostsAreMinimisedAndPrintedAsCosts) {
  // new = 0.9 (0.7 new + 0.3 worn), and worn = 6 + 0.9 new.
  const std::vector<Words> rows = Table("gzip -c examples/mdp/machine.mdp | lyceum mdp solve -");
  EXPECT_NEAR(std::stod(rows.at(0).at(2)), 1.62 / 0.127, 1e-6);
  EXPECT_EQ(rows.at(1).at(1), "replace");
}

TEST_F(MdpTest, TheTraceShowsTheTextbooksIterations) {
  const Finished traced = Both(
      "lyceum mdp solve examples/mdp/racing.json --solver value-iteration --discount 0.9 --trace");
  EXPECT_THAT(traced.err, HasSubstr("cool=2  warm=1  overheated=0\n"));
  EXPECT_THAT(traced.err, HasSubstr("cool=3.35  warm=2.35  overheated=0\n"));
}

TEST_F(MdpTest, ExitStatusTellsTheKindsOfAnswerApart) {
  const std::string solve = "lyceum mdp solve examples/mdp/racing.json ";
  const Finished endless = Both(solve + "--discount 1");
  EXPECT_EQ(endless.status, 3);
  EXPECT_THAT(endless.err, StartsWith("diverges: "));
  EXPECT_EQ(Both(solve + "--solver value-iteration --work-limit 2").status, 4);
  for (const char* mistake : {"--discount nan", "--solver backward", "--option sweeps=3"})
    EXPECT_EQ(Both(solve + mistake).status, 2) << mistake;
}

TEST_F(MdpTest, TheLearningCurveFalls) {
  const std::vector<Words> curve =
      Table("lyceum mdp learn examples/mdp/4x3.grid --episodes 4000 --curve");
  ASSERT_EQ(curve.size(), 21);
  EXPECT_THAT(curve[0], ElementsAre("episodes", "steps", "mean return", "value error"));
  EXPECT_LT(std::stod(curve[20].at(3)), std::stod(curve[1].at(3)));
}

}  // namespace
}  // namespace lyceum::test
