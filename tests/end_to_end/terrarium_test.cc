#include "lyceum/v1/arena.pb.h"
#include "lyceum/v1/terrarium.pb.h"
#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class TerrariumTest : public BothWays {
 protected:
  Finished Remote(const std::string& script) {
    return RunProgram({"bash", "-ec", script}, server_.ClientVariables());
  }
};

TEST_F(TerrariumTest, TheExampleInEachHelpTextWorks) {
  ExpectHelpExamplesToWork({"terrarium run", "terrarium train", "terrarium values"});
}

TEST_F(TerrariumTest, AnExperimentHasIntervalsAndAPlot) {
  const std::string plot = scratch_.path() / "plot.svg";
  const std::vector<Words> rows = Table(
      "lyceum terrarium run Planner random --worlds 3 --option ticks=200 --seed 4 --out " + plot);
  EXPECT_EQ(rows.at(1).at(0), "planner");
  EXPECT_THAT(rows.at(2).at(1), HasSubstr(" ± "));
  EXPECT_THAT(rows.at(4).at(0), StartsWith("tick 0        15.0 "));
  EXPECT_THAT(Contents(plot), HasSubstr(">planner</text>"));
  EXPECT_EQ(Table("lyceum terrarium run greedy --watch --option ticks=2 --seed 1").at(66),
            Words{"tick 2: 15"});
  for (const char* mistake : {"gredy", "greedy --option width=2", "greedy --worlds 10001",
                              "greedy --watch --option ticks=9999"})
    EXPECT_EQ(Both(std::string("lyceum terrarium run ") + mistake).status, 2);
}

TEST_F(TerrariumTest, AStoredModelActsAsItsFileDoes) {
  const std::string script = "cd " + scratch_.path().string() + R"(
    lyceum terrarium train --option moves=9000 --out mine >/dev/null
    lyceum terrarium values --model mine
    lyceum terrarium run learner --model mine --seed 1)";
  const Finished own = Both(script);
  EXPECT_EQ(own.status, 0) << own.err;
  EXPECT_THAT(own.out, testing::Not(StartsWith(Both("lyceum terrarium values").out)));
}

TEST_F(TerrariumTest, ABotSeesOnlyAroundItsAnimalsAndItsDigitsMoveThem) {
  ASSERT_EQ(Remote("lyceum arena create terrarium --name cup --starts-with 1 --seed 1 --player "
                   "algorithm=random --option herbivores=1 --option rocks=0 --option carnivores=0")
                .status,
            0);
  v1::EnterRequest entry;
  entry.set_tournament("cup");
  Must(server_.Call<v1::Entrant>(entry));
  v1::AttendRequest attend;
  attend.set_tournament("cup");
  v1::MoveRequest move;
  const auto look = [&] {
    const v1::Turn turn = Must(server_.Call<v1::Notice>(attend)).turn();
    move.set_turn(turn.id());
    v1::TerrariumObservation seen;
    turn.view().world().UnpackTo(&seen);
    return seen;
  };
  const v1::TerrariumObservation first = look();
  ASSERT_EQ(first.animals_size(), 1);
  const auto x = static_cast<int>(first.animals(0).x());
  const auto y = static_cast<int>(first.animals(0).y());
  for (int cell = 0; cell < 48 * 32; ++cell) {
    EXPECT_EQ(first.rows(cell / 48).at(cell % 48) == '?',
              std::max(std::abs(cell % 48 - x), std::abs(cell / 48 - y)) > 6);
  }
  for (const char* illegal : {"north", "55"}) {
    move.set_move(illegal);
    EXPECT_EQ(ReasonOf(server_.Call<v1::MoveResponse>(move).status()), "ILLEGAL_MOVE");
  }
  move.set_move(x > 0 ? "4" : "6");
  Must(server_.Call<v1::MoveResponse>(move));
  const v1::TerrariumObservation second = look();
  EXPECT_EQ(second.tick(), 1);
  EXPECT_EQ(second.animals(0).x(), x > 0 ? x - 1 : 1);
}

TEST_F(TerrariumTest, TheLearnerWinsAMelee) {
  const Finished melee = Remote(
      "lyceum arena create terrarium --name cup --format melee --rounds 3 --seed 1 --option "
      "ticks=300 --player=algorithm={random,greedy,learner} >&2; lyceum arena start cup >&2; "
      "lyceum arena standings cup --wait --csv | cut -d, -f2");
  EXPECT_THAT(melee.out, testing::EndsWith("[learner]\n[greedy]\n[random]\n")) << melee.err;
}

}  // namespace
}  // namespace lyceum::test
