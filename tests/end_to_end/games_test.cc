#include <gmock/gmock.h>

#include <csignal>
#include <future>

#include "lyceum/v1/games.pb.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using Reply = v1::ChooseMoveResponse;

// A game that no budget here can finish.
v1::ChooseMoveRequest Gomoku(double time_ms) {
  v1::ChooseMoveRequest request;
  request.mutable_position()->set_game("tictactoe");
  auto& options = *request.mutable_position()->mutable_options();
  options["m"] = options["n"] = "15";
  options["k"] = "5";
  request.mutable_player()->set_time_ms(time_ms);
  return request;
}

TEST(GameService, AnalyzeStreamsEachDepthFromEitherLane) {
  const TestServer server;
  for (const double time_ms : {0.0, 100'000.0}) {
    v1::ChooseMoveRequest request = Gomoku(time_ms);
    request.mutable_player()->set_depth(3);
    request.set_alternatives(2);
    std::vector<std::pair<uint32_t, v1::Outcome>> events;
    Reply reply;
    const MethodDescriptor& analyze = *StreamingTwin(UnaryMethodTaking(*request.GetDescriptor()));
    ASSERT_TRUE(server
                    .Invoke(analyze, request, reply, {},
                            [&] { events.emplace_back(reply.depth(), reply.outcome()); })
                    .ok());
    EXPECT_EQ(events, (decltype(events){{1, {}}, {2, {}}, {3, {}}, {3, v1::OUTCOME_SOLVED}}));
    EXPECT_EQ(reply.alternatives_size(), 2);
    EXPECT_EQ(reply.usage().peak_memory_mb() > 0, time_ms > 0);
  }
}

TEST(GameService, AWaitingMoveCutsARunningSearchShortAndThatSaysSo) {
  const TestServer server({"--interactive-threads", "1"});
  auto longer = std::async(std::launch::async, [&] { return server.Call<Reply>(Gomoku(2000)); });
  ASSERT_TRUE(
      Eventually([&] { return server.Metric(R"(lyceum_busy_workers{lane="interactive"})") == 1; }));
  EXPECT_NE(Must(server.Call<Reply>(Gomoku(20))).move(), "");
  const Reply reply = Must(longer.get());
  EXPECT_EQ(reply.outcome(), v1::OUTCOME_SOLVED);
  EXPECT_TRUE(reply.shortened());
}

TEST(GameService, ALongMoveDoesNotWaitForAWorker) {
  TestServer server({"--workers", "1"});
  auto planning = std::async(std::launch::async, [&] {
    return server.Call<v1::SolveResponse>(EndlessTask().ToRequest());
  });
  ASSERT_TRUE(server.EventuallyBusy(1));
  const Reply reply = Must(server.Call<Reply>(Gomoku(1'000'000)));
  EXPECT_EQ(reply.outcome(), v1::OUTCOME_SOLVED);
  EXPECT_TRUE(reply.shortened());
  kill(server.process().pid(), SIGKILL);
  EXPECT_FALSE(planning.get().ok());
}

TEST(GameService, TheSeedInAReplyRepeatsItsMove) {
  const TestServer server;
  v1::ChooseMoveRequest request = Gomoku(0);
  request.mutable_player()->set_level(1);
  const Reply first = Must(server.Call<Reply>(request));
  EXPECT_NE(Must(server.Call<Reply>(request)).seed(), first.seed());
  request.mutable_run()->set_seed(first.seed());
  EXPECT_EQ(Must(server.Call<Reply>(request)).move(), first.move());
}

TEST(GameService, ApplyGivesAllThatAClientNeedsToDraw) {
  const TestServer server;
  v1::ApplyRequest request;
  request.mutable_position()->set_game("tictactoe");
  request.mutable_position()->set_position("xx./oo./...");
  const auto before = Must(server.Call<v1::GameState>(request));
  EXPECT_EQ(before.to_move(), "x");
  EXPECT_EQ(before.legal_moves_size(), 5);
  EXPECT_EQ(before.rows(1).cells(0).piece() + before.rows(1).cells(0).name(), "oa2");
  request.add_moves("c1");
  EXPECT_EQ(Must(server.Call<v1::GameState>(request)).payoff(), 1);
  request.add_moves("c2");
  EXPECT_EQ(ReasonOf(server.Call<v1::GameState>(request).status()), "ILLEGAL_MOVE");
}

}  // namespace
}  // namespace lyceum::test
