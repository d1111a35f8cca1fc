#include <gmock/gmock.h>

#include <csignal>

#include "lyceum/v1/jobs.pb.h"
#include "tests/support/job_storm.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

constexpr const char* kBlocks = " examples/blocks/domain.pddl examples/blocks/problem.pddl";

class JobsTest : public testing::TestWithParam<Store> {
 protected:
  JobsTest() { Restart(); }

  Words Flags() const {
    Words flags = {"--workers", "1", "--drain-time", "0.1"};
    if (postgres_)
      flags.insert(flags.end(), {"--database", postgres_->address(), "--lease-time", "1"});
    return flags;
  }

  void Restart() {
    server_.reset();
    server_ = std::make_unique<TestServer>(Flags(), folder_.path() / "data");
  }

  Finished Shell(const std::string& script) const {
    return RunProgram({"bash", "-c", script}, server_->ClientVariables());
  }

  absl::StatusOr<v1::Job> TrySubmit(const Message& request,
                                    const std::string& request_id = "") const {
    v1::SubmitJobRequest submission;
    submission.mutable_request()->PackFrom(request);
    submission.set_request_id(request_id);
    return server_->Call<v1::Job>(submission);
  }
  uint64_t Submit(const TaskText& task) const { return Must(TrySubmit(task.ToRequest())).id(); }

  template <typename Request>
  v1::Job Ask(uint64_t id) const {
    Request request;
    request.set_id(id);
    return Must(server_->Call<v1::Job>(request));
  }
  v1::Job Get(uint64_t id) const { return Ask<v1::GetJobRequest>(id); }
  v1::Job Wait(uint64_t id) const { return Ask<v1::WaitJobRequest>(id); }

  bool EventuallyRuns(uint64_t id, uint32_t retries = 0) const {
    return Eventually([&] {
      const v1::Job job = Get(id);
      return job.has_progress() && job.retries() == retries;
    });
  }

  Scratch folder_;
  std::unique_ptr<Postgres> postgres_ =
      GetParam() == Store::kPostgres ? std::make_unique<Postgres>() : nullptr;
  std::unique_ptr<TestServer> server_;
};

TEST_P(JobsTest, WaitingForAJobPrintsWhatItsCommandWould) {
  const std::string broken = folder_.Write("broken.pddl", "(define");
  const std::string plan_broken = "plan " + broken + " " + broken;
  for (const std::string& command :
       {std::string("plan --final-state") + kBlocks, plan_broken,
        std::string("plan --work-limit 1") + kBlocks,
        std::string("game move connect4 --depth 4 --seed 1"),
        std::string("infer examples/networks/burglary.bif --given Alarm=true")}) {
    const Finished direct = Shell("lyceum " + command);
    const Finished waited = Shell("lyceum job wait $(lyceum job submit " + command + ")");
    EXPECT_EQ(std::tie(waited.status, waited.out, waited.err),
              std::tie(direct.status, direct.out, direct.err));
  }
  EXPECT_EQ(Shell("lyceum job list | cut -f 1,2").out,
            "5\tsolved\n4\tsolved\n3\tgave up\n2\tfailed\n1\tsolved\n");
  EXPECT_THAT(
      Shell("lyceum job wait $(lyceum job submit train examples/learning/tennis.csv --out t)").out,
      HasSubstr("stored as t@1\n"));
  EXPECT_EQ(Shell("lyceum job delete 6; lyceum job get 6").err, "lyceum: you have no job 6\n");
  EXPECT_EQ(Shell("lyceum model list").out, "t@1\n");
}

TEST_P(JobsTest, ANetworkIsNotWrittenUnderTheNameOfAnotherFormat) {
  const std::string out = folder_.path() / "n.dot";
  const std::string wait = "lyceum job wait --out " + out +
                           " $(lyceum job submit network convert examples/networks/sprinkler.net";
  EXPECT_THAT(Shell(wait + ")").err, HasSubstr("--to graphviz"));
  EXPECT_THAT(Shell(wait + " --to graphviz) && cat " + out).out, HasSubstr("digraph"));
}

TEST_P(JobsTest, AReplayHasTheSameInputsAndTheSeedThatWasDrawn) {
  const Finished first =
      Shell("lyceum job wait $(lyceum job submit network sample examples/networks/sprinkler.net)");
  EXPECT_EQ(Shell("lyceum job wait $(lyceum job replay 1)").out, first.out);
  const std::string hash = Shell("sha256sum examples/networks/sprinkler.net").out.substr(0, 64);
  EXPECT_EQ(Get(2).inputs(0).sha256(), hash);
  EXPECT_THAT(Get(2).build(), testing::MatchesRegex("[0-9.]+\\+[0-9a-f]{12}"));
  EXPECT_GT(Get(2).usage().peak_memory_mb(), 0);
}

TEST_P(JobsTest, ARequestIdStandsForOneJobOfOneRequest) {
  const uint64_t id = Must(TrySubmit(Example("blocks").ToRequest(), "mine")).id();
  Restart();
  EXPECT_EQ(Must(TrySubmit(Example("blocks").ToRequest(), "mine")).id(), id);
  EXPECT_EQ(ReasonOf(TrySubmit(Example("sokoban").ToRequest(), "mine").status()),
            "REQUEST_ID_REUSED");
  EXPECT_EQ(ReasonOf(TrySubmit(v1::ListJobsRequest()).status()), "NOT_A_JOB");
  v1::SolveRequest greedy = Example("blocks").ToRequest();
  greedy.mutable_run()->set_time_limit_seconds(1e6);
  EXPECT_EQ(ReasonOf(TrySubmit(greedy).status()), "INVALID_LIMIT");
}

TEST_P(JobsTest, CancellingEndsAWaitingJobAndKeepsARunningOnesAnswer) {
  ASSERT_EQ(Shell("lyceum job submit train examples/learning/tennis.csv --learner network --option "
                  "epochs=10000000 --out n")
                .out,
            "1\n");
  ASSERT_TRUE(EventuallyRuns(1));
  const uint64_t second = Submit(Example("blocks"));
  const uint64_t third = Submit(Example("blocks"));
  EXPECT_EQ(Get(third).place(), 2);
  EXPECT_EQ(Ask<v1::CancelJobRequest>(second).outcome(), v1::OUTCOME_CANCELLED);
  EXPECT_EQ(Get(third).place(), 1);
  EXPECT_THAT(Shell("lyceum job delete 1").err, HasSubstr("cancel it first"));
  EXPECT_THAT(Shell("lyceum job cancel 1; lyceum job wait 1").out, HasSubstr("stored as n@1"));
  EXPECT_EQ(Wait(third).outcome(), v1::OUTCOME_SOLVED);
  EXPECT_FALSE(Get(second).has_result());
}

TEST_P(JobsTest, AnAnytimeJobRunsAgainAfterAStopAndKeepsItsPlanWhenKilled) {
  TaskText even = EndlessTask();
  even.problem.replace(even.problem.find("(:init)"), 7, "(:init (lit l1))");
  v1::SolveRequest request = even.ToRequest();
  request.set_planner("anytime");
  const uint64_t id = Must(TrySubmit(request)).id();
  ASSERT_TRUE(EventuallyRuns(id));
  kill(server_->process().pid(), SIGTERM);
  server_->process().Wait();
  Restart();
  ASSERT_TRUE(EventuallyRuns(id, 1));
  ASSERT_TRUE(Eventually([&] { return Get(id).progress().phase() == "improving"; }));
  for (const pid_t worker : server_->process().Workers()) kill(worker, SIGSTOP);
  Ask<v1::CancelJobRequest>(id);
  v1::SolveResponse reply;
  ASSERT_TRUE(Wait(id).result().UnpackTo(&reply));
  EXPECT_EQ(reply.outcome(), v1::OUTCOME_SOLVED);
  EXPECT_EQ(reply.plan_size(), 30);
}

TEST_P(JobsTest, ATimeOutIsAResultButASecondDeadWorkerIsAFailure) {
  v1::SolveRequest brief = EndlessTask().ToRequest();
  brief.mutable_run()->set_time_limit_seconds(0.05);
  const v1::Job timed_out = Wait(Must(TrySubmit(brief)).id());
  EXPECT_EQ(timed_out.outcome(), v1::OUTCOME_OUT_OF_TIME);
  EXPECT_EQ(timed_out.retries(), 0);

  const uint64_t id = Submit(EndlessTask());
  for (const uint32_t retries : {0, 1}) {
    ASSERT_TRUE(EventuallyRuns(id, retries));
    for (const pid_t worker : server_->process().Workers()) kill(worker, SIGKILL);
  }
  EXPECT_EQ(Wait(id).error().reason(), "WORKER_DIED");
}

TEST_P(JobsTest, ARunningJobOutlivesItsServerAndAWaitingClientFindsTheNextOne) {
  const uint64_t id = Submit(EndlessTask());
  ASSERT_TRUE(EventuallyRuns(id));
  Restart();
  ASSERT_TRUE(EventuallyRuns(id, 1));
  Process waiter({"lyceum", "job", "wait", std::to_string(id)}, server_->ClientVariables());
  ASSERT_TRUE(Eventually([&] { return server_->Metric("lyceum_job_watchers") == 1; }));
  kill(server_->process().pid(), SIGTERM);
  ASSERT_EQ(server_->process().Wait().status, 0);

  Words flags = Flags();
  flags.insert(flags.end(),
               {"--grpc-port", server_->address().substr(server_->address().find(':') + 1)});
  server_ = std::make_unique<TestServer>(flags, folder_.path() / "data");
  ASSERT_TRUE(EventuallyRuns(id, 2));
  Ask<v1::CancelJobRequest>(id);
  const Finished waited = waiter.Wait();
  EXPECT_THAT(waited.out, testing::StartsWith("; no plan: cancelled\n")) << waited.err;
}

LYCEUM_ON_EACH_STORE(JobsTest);

using StormTest = testing::TestWithParam<Store>;

TEST_P(StormTest, EachAcknowledgedJobGetsOneResult) {
  const Aftermath counts = Weather({.store = GetParam(), .jobs = 200, .kills = 8, .seed = 1});
  EXPECT_EQ(counts.acknowledged, 200);
  EXPECT_EQ(counts.stored, 200);
  EXPECT_EQ(counts.solved + counts.failed, 200);
  EXPECT_LE(counts.failed, 4);
}

LYCEUM_ON_EACH_STORE(StormTest);

TEST(ClusterTest, AFrozenNodeLosesItsJobToAnotherAndWritesNothingWhenItWakes) {
  const Postgres postgres;
  const Words shared = {"--database", postgres.address(), "--lease-time", "1", "--workers", "1"};
  Words front_flags = shared;
  front_flags.emplace_back("--no-jobs");
  const TestServer front(front_flags);
  const auto shell = [&](const std::string& script) {
    return RunProgram({"bash", "-c", script}, front.ClientVariables()).out;
  };
  ASSERT_EQ(shell("lyceum job submit train examples/learning/tennis.csv --learner network --option "
                  "epochs=10000000 --time-limit 1 --out n"),
            "1\n");
  TestServer frozen(shared);
  ASSERT_TRUE(Eventually([&] { return !shell("lyceum job list --state running").empty(); }));
  kill(frozen.process().pid(), SIGSTOP);
  const TestServer other(shared);
  EXPECT_THAT(shell("lyceum job wait 1"), HasSubstr("stored as n@1"));
  kill(frozen.process().pid(), SIGCONT);
  ASSERT_TRUE(Eventually([&] {
    return frozen.process().err().find("event=job id=1 error=") != std::string::npos;
  })) << frozen.process().err();
  EXPECT_EQ(shell("lyceum model list"), "n@1\n");
  EXPECT_THAT(shell("lyceum job get 1"), HasSubstr("retries    1\n"));
}

}  // namespace
}  // namespace lyceum::test
