#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// The same in local mode and through a server.
std::string Answers(const std::string& commands, const std::string& flags = "") {
  const Scratch scratch;
  const TestServer server;
  const Words shell = {
      "bash", "-c",
      "lyceum gtp --level 3 --seed 1 " + flags + " < " + scratch.Write("in", commands)};
  const Finished local = RunProgram(shell);
  EXPECT_EQ(local.status, 0) << local.err;
  EXPECT_EQ(RunProgram(shell, server.ClientVariables()).out, local.out);
  return local.out;
}

TEST(Gtp, AnswersCarryTheirIdsAndTheProtocolsOwnFailures) {
  EXPECT_EQ(Answers("1 protocol_version\r\n\n# nothing\n2\tknown_command undo # why not\nfly\n"
                    "boardsize 25\nkomi x\nundo\nplay b e5\n9 play WHITE E5\nfixed_handicap 2\n"
                    "quit\nname\n"),
            "=1 2\n\n=2 true\n\n? unknown command\n\n? unacceptable size\n\n? syntax error\n\n"
            "? cannot undo\n\n= \n\n?9 illegal move\n\n? board not empty\n\n= \n\n");
}

TEST(Gtp, EitherColourMayMoveAtAnyTimeAndKomiMayChange) {
  const std::string out = Answers(
      "boardsize 5\nplay b c3\nplay b pass\nplay w pass\nkomi -1\nfinal_score\nplay b a1\n"
      "play w e5\nundo\nprintsgf\n7 genmove b\n");
  EXPECT_THAT(out, HasSubstr("= B+26\n"));
  EXPECT_THAT(out, HasSubstr("SZ[5]KM[-1];B[cc];B[];W[];B[ae])\n"));
  EXPECT_THAT(out, ContainsRegex("=7 [A-E][1-5]\n"));
}

// Black has five columns with the white stone's point, and White has four.
TEST(Gtp, CountsWithoutDeadStones) {
  const Scratch scratch;
  const std::string file = scratch.Write(
      "game.sgf", "(;SZ[9:9]KM[6,5]CA[Shift_JIS]PB[\x95\\]AB[ca:ci][ea:ei]AW[fa:fi][ha:hi][ae])");
  EXPECT_EQ(Answers(fmt::format("loadsgf {}\nfinal_status_list dead\nfinal_score\n", file)),
            "= \n\n= A5\n\n= B+2.5\n\n");
}

TEST(Gtp, PlaysWithTheModelThatItIsGiven) {
  EXPECT_THAT(RunProgram({"bash", "-c",
                          "echo genmove b | lyceum gtp --model " LYCEUM_SOURCE_DIR
                          "/services/games/checkers/network.model"})
                  .out,
              HasSubstr("checkers"));
}

TEST(Gtp, HandicapsAndFilesSetUpTheBoard) {
  const Scratch scratch;
  const std::string file = scratch.Write("game.sgf", "(;SZ[7]KM[9]\n;B[dd]C[\xE9];W[cc];B[bb])");
  const std::string out =
      Answers("fixed_handicap 2\nclear_board\nset_free_handicap a1 b2\nprintsgf\nloadsgf " + file +
              " 3\nprintsgf\nundo\nfinal_status_list alive\n");
  EXPECT_THAT(out, HasSubstr("= G7 C3\n"));
  EXPECT_THAT(out, HasSubstr("HA[2]AB[bh][ai]PL[W])"));
  EXPECT_THAT(out, HasSubstr("SZ[7]KM[9];B[dd];W[cc])\n\n= \n\n= D4\n"));
}

}  // namespace
}  // namespace lyceum::test
