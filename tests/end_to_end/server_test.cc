#include <gmock/gmock.h>

#include <csignal>
#include <future>

#include "grpc/health/v1/health.pb.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;
using Reply = v1::SolveResponse;

v1::SolveRequest Blocks() { return Example("blocks").ToRequest(); }

v1::SolveRequest Endless(double seconds) {
  v1::SolveRequest request = EndlessTask().ToRequest();
  request.mutable_run()->set_time_limit_seconds(seconds);
  return request;
}

std::future<absl::StatusOr<Reply>> Begin(const TestServer& server, const v1::SolveRequest& request,
                                         double deadline = 100) {
  return std::async(std::launch::async, [&server, request, deadline] {
    return server.Call<Reply>(request, {.deadline_seconds = deadline});
  });
}

TEST(Server, StreamsProgressAndThenTheResult) {
  const TestServer server;
  const v1::SolveRequest request = Endless(0.5);
  std::vector<v1::SolveEvent> events;
  v1::SolveEvent event;
  const MethodDescriptor& method = *StreamingTwin(UnaryMethodTaking(*request.GetDescriptor()));
  ASSERT_TRUE(server.Invoke(method, request, event, {}, [&] { events.push_back(event); }).ok());
  ASSERT_GE(events.size(), 2);
  EXPECT_EQ(events[events.size() - 2].progress().phase(), "searching");
  EXPECT_EQ(events.back().result().outcome(), v1::OUTCOME_OUT_OF_TIME);
  EXPECT_GT(events.back().result().statistics().states(), 0);
}

TEST(Server, ErrorsHaveStableReasons) {
  const TestServer server;
  EXPECT_EQ(ReasonOf(server.Call<Reply>(v1::SolveRequest()).status()), "INVALID_SOURCE");
  EXPECT_EQ(ReasonOf(server.Call<Reply>(TaskText{"(", ")"}.ToRequest()).status()), "INVALID_PDDL");
  EXPECT_EQ(ReasonOf(server.Call<Reply>(TaskText{"\xE9", ""}.ToRequest()).status()),
            "MALFORMED_REQUEST");
  EXPECT_EQ(ReasonOf(server.Call<Reply>(Endless(1e6)).status()), "INVALID_LIMIT");
  v1::SolveRequest missing = Blocks();
  missing.mutable_problem()->set_sha256(std::string(64, 'a'));
  EXPECT_EQ(ReasonOf(server.Call<Reply>(missing).status()), "BLOB_NOT_FOUND");
}

TEST(Server, AnswersHealthChecksWithoutAToken) {
  const TestServer server;
  grpc::health::v1::HealthCheckRequest request;
  request.set_service("lyceum.v1.PlanningService");
  using Health = grpc::health::v1::HealthCheckResponse;
  EXPECT_EQ(Must(server.Call<Health>(request, {.token = ""})).status(), Health::SERVING);
  EXPECT_EQ(RunProgram({"curl", "-s", server.url() + "/healthz"}).out, "ok\n");
}

TEST(Server, CountsCallsErrorsAndOutcomes) {
  const TestServer server;
  Must(server.Call<Reply>(Blocks()));
  EXPECT_FALSE(server.Call<Reply>(v1::SolveRequest()).ok());
  const std::string method = R"(method="lyceum.v1.PlanningService.Solve")";
  EXPECT_EQ(server.Metric("lyceum_calls_total{" + method + "}"), 2);
  EXPECT_EQ(server.Metric("lyceum_call_seconds_count{" + method + "}"), 2);
  EXPECT_EQ(server.Metric("lyceum_outcomes_total{" + method + R"(,outcome="solved"})"), 1);
  EXPECT_EQ(server.Metric(R"(lyceum_errors_total{code="INVALID_ARGUMENT",)" + method +
                          R"(,reason="INVALID_SOURCE"})"),
            1);
  EXPECT_EQ(server.Metric(R"(lyceum_queue_wait_seconds_count{lane="heavy"})"), 2);
}

TEST(Server, AGroundingBlowUpEndsThatJobAlone) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "memory is not limited under the sanitizer";
#endif
  const TestServer server;
  v1::SolveRequest request = ExplodingTask().ToRequest();
  request.mutable_run()->set_memory_limit_mb(100);
  auto exploding = Begin(server, request);
  EXPECT_EQ(Must(server.Call<Reply>(Blocks())).outcome(), v1::OUTCOME_SOLVED);
  const Reply reply = Must(exploding.get());
  EXPECT_EQ(reply.outcome(), v1::OUTCOME_OUT_OF_MEMORY);
  EXPECT_THAT(reply.explanation(), HasSubstr("grounding"));
}

TEST(Server, ADeadlineStopsTheWork) {
  const TestServer server;
  const absl::StatusOr<Reply> reply = Begin(server, Endless(1000), 0.3).get();
  EXPECT_TRUE(reply.ok() ? reply->outcome() == v1::OUTCOME_OUT_OF_TIME
                         : absl::IsDeadlineExceeded(reply.status()));
  EXPECT_TRUE(server.EventuallyBusy(0));
}

TEST(Server, AFullHeavyLaneRefusesMoreButShortCallsGoOn) {
  TestServer server({"--workers", "1", "--queue-size", "1"});
  auto running = Begin(server, Endless(1000));
  ASSERT_TRUE(server.EventuallyBusy(1));
  auto waiting = Begin(server, Blocks());
  ASSERT_TRUE(
      Eventually([&] { return server.Metric(R"(lyceum_queue_depth{lane="heavy"})") == 1; }));
  EXPECT_EQ(ReasonOf(server.Call<Reply>(Blocks()).status()), "QUEUE_FULL");
  v1::CheckRequest check;
  *check.mutable_domain() = Blocks().domain();
  EXPECT_TRUE(Must(server.Call<v1::CheckResponse>(check)).valid());

  kill(server.process().Workers().at(0), SIGKILL);
  EXPECT_EQ(ReasonOf(running.get().status()), "WORKER_DIED");
  EXPECT_EQ(Must(waiting.get()).outcome(), v1::OUTCOME_SOLVED);
}

TEST(Server, ACallThatIsGivenUpLeavesTheQueue) {
  TestServer server({"--workers", "1"});
  auto running = Begin(server, Endless(1000));
  ASSERT_TRUE(server.EventuallyBusy(1));
  EXPECT_TRUE(absl::IsDeadlineExceeded(Begin(server, Blocks(), 0.2).get().status()));
  EXPECT_TRUE(
      Eventually([&] { return server.Metric(R"(lyceum_queue_depth{lane="heavy"})") == 0; }));
  kill(server.process().pid(), SIGKILL);
  EXPECT_FALSE(running.get().ok());
}

TEST(Server, ShortWorkThatGrowsIsMovedToAWorker) {
  const TestServer server;
  v1::ValidateRequest request;
  request.mutable_domain()->set_text(
      "(define (domain d) (:predicates (p ?a ?b ?c))"
      "(:action fill :effect (forall (?a ?b ?c) (p ?a ?b ?c))))");
  std::string objects;
  for (int i = 0; i < 100; ++i) objects += " o" + std::to_string(i);
  request.mutable_problem()->set_text("(define (problem p) (:objects" + objects +
                                      ") (:goal (p o1 o2 o3)))");
  request.mutable_plan()->set_text("(fill)");
  const auto reply = Must(server.Call<v1::ValidateResponse>(request));
  EXPECT_TRUE(reply.valid());
  EXPECT_GT(reply.usage().peak_memory_mb(), 0);
}

TEST(Server, ReplacesSpareWorkersThatHaveDied) {
  TestServer server;
  for (const pid_t worker : server.process().Workers()) {
    kill(worker, SIGKILL);
    ASSERT_TRUE(Eventually([&] { return !IsRunning(worker); }));
  }
  EXPECT_EQ(Must(server.Call<Reply>(Blocks())).outcome(), v1::OUTCOME_SOLVED);
}

TEST(Server, FinishesItsCallsOnSigterm) {
  TestServer server;
  auto running = Begin(server, Endless(1));
  ASSERT_TRUE(server.EventuallyBusy(1));
  kill(server.process().pid(), SIGTERM);
  EXPECT_EQ(Must(running.get()).outcome(), v1::OUTCOME_OUT_OF_TIME);
  EXPECT_EQ(server.process().Wait().status, 0);
}

TEST(Server, LeavesNoWorkerBehindHoweverItEnds) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    TestServer server({"--workers", "2", "--drain-time", "0.1"});
    auto running = Begin(server, Endless(1000));
    ASSERT_TRUE(server.EventuallyBusy(1));
    const std::vector<pid_t> workers = server.process().Workers();
    ASSERT_EQ(workers.size(), 2);
    kill(server.process().pid(), signal);
    EXPECT_EQ(server.process().Wait().status, signal == SIGTERM ? 0 : 128 + SIGKILL);
    EXPECT_EQ(running.get().value_or(Reply()).outcome(),
              signal == SIGTERM ? v1::OUTCOME_CANCELLED : v1::OUTCOME_UNSPECIFIED);
    EXPECT_TRUE(Eventually([&] { return std::ranges::none_of(workers, IsRunning); }));
  }
}

}  // namespace
}  // namespace lyceum::test
