#include <gmock/gmock.h>

#include "lyceum/v1/prediction.pb.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

// As a web page plays: it keeps the whole position, and sends only the mover's view for a move.
TEST(Dominoes, AClientPlaysAWholeMatchWithEachPlayersView) {
  const TestServer server;
  v1::DescribeRequest table;
  table.mutable_position()->set_game("dominoes");
  (*table.mutable_position()->mutable_options())["target"] = "40";
  v1::GameState state = Must(server.Call<v1::GameState>(table));
  for (uint64_t turn = 0; !state.has_payoff(); ++turn) {
    v1::ChooseMoveRequest choose;
    *choose.mutable_position() = table.position();
    choose.mutable_player()->set_level(3);
    choose.mutable_run()->set_seed(turn);
    if (!state.automatic()) {
      v1::DescribeRequest look = table;
      look.set_viewer(state.to_move());
      const auto view = Must(server.Call<v1::GameState>(look));
      ASSERT_THAT(view.position(), HasSubstr("?"));
      ASSERT_EQ(view.record(), "");
      ASSERT_EQ(view.legal_moves_size(), state.legal_moves_size());
      choose.mutable_position()->set_position(view.position());
      look.set_viewer(state.to_move() == "south" ? "east" : "south");
      ASSERT_EQ(Must(server.Call<v1::GameState>(look)).legal_moves_size(), 0);
    }
    v1::ApplyRequest apply;
    *apply.mutable_position() = table.position();
    apply.add_moves(Must(server.Call<v1::ChooseMoveResponse>(choose)).move());
    state = Must(server.Call<v1::GameState>(apply));
    table.mutable_position()->set_position(state.position());
  }
  EXPECT_GE(state.rows(5).cells(state.payoff() > 0 ? 0 : 1).count(), 40);
}

TEST(Dominoes, ALevelsMoveDoesNotDependOnTheHiddenHands) {
  const TestServer server;
  const auto choose = [&](const std::string& others, uint64_t seed) {
    v1::ChooseMoveRequest request;
    request.mutable_position()->set_game("dominoes");
    request.mutable_position()->set_position(
        std::string("6-4 5-5 3-1 2-2 1-0 0-0/").append(others).append("; south: 6-6 6-3 pass 3-2"));
    request.mutable_player()->set_level(2);
    request.mutable_run()->set_seed(seed);
    return Must(server.Call<v1::ChooseMoveResponse>(request)).move();
  };
  for (uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(choose("?/?/?", seed),
              choose("6-5 6-2 6-1 6-0 5-3 5-4/4-4 5-2 5-1 4-2 5-0 4-1 4-0/4-3 3-3 3-0 2-1 2-0 1-1",
                     seed));
  }
}

TEST(Dominoes, APassTellsWhoMustPassAgain) {
  const TestServer server;
  v1::InferHandsRequest request;
  request.mutable_position()->set_game("dominoes");
  request.mutable_position()->set_position(
      "6-4 5-5 3-1 2-2 1-0 0-0/?/?/?; south: 6-6 6-3 pass 3-3");
  const auto reply = Must(server.Call<v1::InferHandsResponse>(request));
  EXPECT_EQ(reply.viewer(), "south");
  EXPECT_EQ(reply.deals(), 330 * 924);  // North has 7 of 11 tiles; C(11, 7) * C(12, 6).
  EXPECT_EQ(reply.players(1).name(), "north");
  EXPECT_EQ(reply.players(1).must_pass().by_counting(), 1);
  EXPECT_EQ(reply.players(1).must_pass().by_networks(), 1);
  EXPECT_EQ(reply.players(0).holds(0).tile(), "6-5");
  EXPECT_NEAR(reply.players(0).holds(0).probability().by_counting(), 0.5, 1e-12);
  request.set_viewer("west");
  EXPECT_EQ(ReasonOf(server.Call<v1::InferHandsResponse>(request).status()), "ILLEGAL_POSITION");
}

TEST(Prediction, LaterThrowsNeverChangeAnEarlierOne) {
  const TestServer server;
  const Scratch scratch;
  const std::string start = "RPSSRPPRSRRSPSPRRPSPSSRPRSPPSR";
  const std::string file =
      scratch.Write("throws", start + "\r\n\r\n" + start + "RRRRR\r\n" + start + "s,p");
  const Words command = {"bash", "-c", "lyceum game predict rps --sequences " + file};
  const std::string out = RunProgram(command).out;
  EXPECT_EQ(RunProgram(command, server.ClientVariables()).out, out);
  const std::string played = out.substr(0, start.size());
  const std::string next = out.substr(2 * start.size() + 1, 1);
  EXPECT_THAT(out, testing::MatchesRegex(played + "\n" + played + next + "[RPS]{4}\n" + played +
                                         next + "[RPS]\n"));
}

}  // namespace
}  // namespace lyceum::test
