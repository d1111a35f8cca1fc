#include <fmt/core.h>

#include <cmath>
#include <span>

#include "lyceum/v1/arena.pb.h"
#include "lyceum/v1/tanks.pb.h"
#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

class TanksTest : public BothWays {
 protected:
  Finished Shell(const std::string& script) {
    return RunProgram({"bash", "-ec", script}, server_.ClientVariables());
  }

  v1::Notice Next(const std::string& bot) {
    v1::AttendRequest request;
    request.set_tournament("cup");
    request.set_bot(bot);
    return Must(server_.Call<v1::Notice>(request));
  }

  void Enter(const std::string& bot) {
    v1::EnterRequest request;
    request.set_tournament("cup");
    request.set_bot(bot);
    Must(server_.Call<v1::Entrant>(request));
  }

  absl::Status Move(const v1::Notice& notice, const std::string& orders) {
    v1::MoveRequest request;
    request.set_turn(notice.turn().id());
    request.set_move(orders);
    request.set_resign(orders == "resign");
    return server_.Call<v1::MoveResponse>(request).status();
  }

  static v1::TankObservation Seen(const v1::Notice& notice) {
    v1::TankObservation seen;
    EXPECT_TRUE(notice.turn().view().world().UnpackTo(&seen));
    return seen;
  }
};

TEST_F(TanksTest, ASeedGivesOneTableWhoseColumnsAddUp) {
  const std::vector<Words> rows = Table("lyceum tanks --rounds 200 --seed 7");
  ASSERT_EQ(rows.size(), 6);
  EXPECT_EQ(rows[1][1], "evader");
  for (const Words& row : std::span(rows).subspan(1)) {
    double sum = 0;
    for (int column = 3; column <= 8; ++column) sum += std::stod(row[column]);
    EXPECT_NEAR(std::stod(row[2]), sum, 3);
  }
  EXPECT_NE(Table("lyceum tanks --rounds 200 --seed 8"), rows);
  ExpectHelpExamplesToWork({"tanks"});
}

TEST_F(TanksTest, AReplayHasAFrameForEachTickAndIsTheSameInAnyBattleOfItsSeed) {
  v1::RunBattleRequest request;
  request.mutable_run()->set_seed(3);
  request.set_replay_round(1);
  request.set_rounds(1);
  const auto alone = Must(server_.Call<v1::RunBattleResponse>(request));
  request.set_rounds(101);  // In a worker.
  const auto among_many = Must(server_.Call<v1::RunBattleResponse>(request));
  ASSERT_EQ(alone.frames_size(), alone.ticks() + 1);
  EXPECT_TRUE(std::ranges::equal(alone.frames(), among_many.frames(), {},
                                 &v1::TankFrame::SerializeAsString,
                                 &v1::TankFrame::SerializeAsString));
}

TEST_F(TanksTest, RefusesWhatCannotBeFought) {
  for (const auto& [words, message] :
       {std::pair("tanks evader", "2 to 10 tanks"),
        {"tanks evader ramer", "did you mean 'rammer'"},
        {"tanks --rounds 1000001", "at most 1000000"},
        {"tanks --replay 11", "no round 11"},
        {"arena create tanks --player evade", "did you mean 'evader'"},
        {"arena create tanks --player depth=3", "a name or a level"},
        {"arena create tanks --option size=3", "no options"},
        {"arena create tanks --format melee $(yes -- --player=1 | head -11)", "10 entrants"}}) {
    const Finished finished = Shell(fmt::format("lyceum {}", words));
    EXPECT_EQ(finished.status, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
}

TEST_F(TanksTest, AMeleeOfBuiltInBotsIsTheSameForOneSeed) {
  const auto games_of = [&](const char* name) {
    return Shell(
        fmt::format("lyceum arena create tanks --name {0} --format melee --rounds 2 "
                    "--seed 5 --starts-with 0 --player={{evader,rammer,stalker}} >&2;"
                    "lyceum arena standings {0} --wait; lyceum arena games {0} --records | "
                    "sed 's/^# {0}//'",
                    name));
  };
  const Finished first = games_of("one");
  EXPECT_THAT(first.out, HasSubstr("side 3: survival")) << first.err;
  EXPECT_EQ(games_of("two").out, first.out);
}

TEST_F(TanksTest, BotsInAMeleeMoveAtOnceAndItGoesOnWithoutThoseWhoResign) {
  Shell(
      "lyceum arena create tanks --name cup --format melee --starts-with 2 --player rammer "
      "--player evader");
  Enter("a");
  Enter("b");
  const v1::Notice first = Next("a");
  EXPECT_EQ(Seen(first).enemies_size(), 3);
  EXPECT_EQ(ReasonOf(Move(first, "fly=1")), "ILLEGAL_MOVE");
  ASSERT_TRUE(Move(Next("b"), "resign").ok());
  EXPECT_EQ(Seen(Next("a")).tick(), 0);
  ASSERT_TRUE(Move(first, "gun=-99").ok());

  const v1::Notice second = Next("a");
  EXPECT_EQ(Seen(second).tick(), 1);
  EXPECT_NEAR(std::fmod(Seen(second).tank().gun_heading() + 20, 360),
              Seen(first).tank().gun_heading(), 1e-3);
  ASSERT_TRUE(Move(second, "resign").ok());
  // Each of the two shares last place: half a point against one of three others.
  const std::string table = Shell("lyceum arena standings cup --wait").out;
  EXPECT_THAT(table, HasSubstr("3\tadmin/a\t0.1666667\t1\t"));
  EXPECT_THAT(table, HasSubstr("3\tadmin/b\t0.1666667\t1\t"));

  v1::GetReplayRequest request;
  request.set_tournament("cup");
  request.set_game(1);
  v1::TankFrame frame;
  ASSERT_TRUE(Must(server_.Call<v1::GetReplayResponse>(request))
                  .frames(30)
                  .view()
                  .world()
                  .UnpackTo(&frame));
  EXPECT_EQ(frame.tick(), 30);
}

}  // namespace
}  // namespace lyceum::test
