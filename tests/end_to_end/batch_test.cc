#include <gmock/gmock.h>

#include <csignal>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "lyceum/v1/jobs.pb.h"
#include "services/runtime/sha256.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// One dear step, or two cheap ones.
constexpr const char* kRoads = R"((define (domain roads) (:requirements :action-costs)
  (:predicates (half) (there)) (:functions (total-cost))
  (:action fly :effect (and (there) (increase (total-cost) 8)))
  (:action walk :effect (and (half) (increase (total-cost) 1)))
  (:action arrive :precondition (half) :effect (and (there) (increase (total-cost) 1)))))";
constexpr const char* kTrip = R"((define (problem trip) (:domain roads) (:init (= (total-cost) 0))
  (:goal (there)) (:metric minimize (total-cost))))";

// The parameter says whether there is a server.
class BatchTest : public testing::TestWithParam<bool> {
 protected:
  Words Command(const std::string& script) const {
    return {"bash", "-c", std::string("cd ").append(scratch_.path()).append("; ").append(script)};
  }
  Words Variables() const { return server_ ? server_->ClientVariables() : Words(); }
  Finished Shell(const std::string& script) const {
    return RunProgram(Command(script), Variables());
  }
  Finished Run(const std::string& flags = "") const {
    return Shell("lyceum batch run tasks --name b " + flags);
  }

  void Write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((scratch_.path() / name).parent_path());
    scratch_.Write(name, text);
  }
  void WriteTask(const std::string& folder, const TaskText& task) const {
    Write("tasks/" + folder + "/domain.pddl", task.domain);
    Write("tasks/" + folder + "/p.pddl", task.problem);
  }
  std::string Output(const std::string& name) const {
    return Contents(scratch_.path() / "b-results" / name);
  }
  // Of results.csv, whose commas are all in its last column.
  Words Column(const std::string& name) const {
    const Words lines = absl::StrSplit(Output("results.csv"), '\n', absl::SkipEmpty());
    const Words header = absl::StrSplit(lines.at(0), ',');
    Words cells;
    for (size_t i = 1; i < lines.size(); ++i)
      cells.push_back(Words(absl::StrSplit(lines[i], ','))
                          .at(std::ranges::find(header, name) - header.begin()));
    return cells;
  }

  Scratch scratch_;
  std::unique_ptr<TestServer> server_ =
      GetParam() ? std::make_unique<TestServer>(Words{"--workers", "1", "--drain-time", "0.1"})
                 : nullptr;
};

TEST_P(BatchTest, TabulatesMakespansAsPushersAreAdded) {
  const std::string generate = ExamplePath("pushers/generate.py");
  ASSERT_EQ(Shell(generate + " tasks --size 4 --crates 2 --levels 1").status, 0);
  ASSERT_EQ(Run("--config 'ff=--planner ehc --times' --config graphplan "
                "--config 'sat=--planner sat --option steps=forall'")
                .status,
            0);
  const Words configurations = Column("configuration");
  const Words steps = Column("steps");
  const Words makespans = Column("makespan");
  ASSERT_EQ(makespans.size(), 2U * 4 * 3);
  std::map<std::string, std::vector<int>> by_planner;
  for (size_t i = 0; i < makespans.size(); ++i) {
    EXPECT_LE(std::stoi(makespans[i]), std::stoi(steps[i]));
    by_planner[configurations[i]].push_back(std::stoi(makespans[i]));
  }
  EXPECT_EQ(by_planner["graphplan"], by_planner["sat"]);
  EXPECT_THAT(by_planner["ff"], testing::Pointwise(testing::Ge(), by_planner["sat"]));
  EXPECT_LT(by_planner["sat"][3], by_planner["sat"][0]);
}

TEST_P(BatchTest, ScoresAMaximizedMetricByTheHighestValue) {
  WriteTask("roads", {absl::StrReplaceAll(kRoads, {{"increase", "decrease"}}),
                      absl::StrReplaceAll(kTrip, {{") 0)", ") 10)"}, {"minimize", "maximize"}})});
  ASSERT_EQ(Run("--config best=--optimal --config bfs").status, 0);
  EXPECT_THAT(Column("cost"), ElementsAre("8", "2"));
  EXPECT_THAT(Column("quality"), ElementsAre("1.0000", "0.2500"));
}

TEST_P(BatchTest, ScoresConfigurationsAndWritesTheirPlans) {
  WriteTask("roads", {kRoads, kTrip});
  WriteTask("blocks", Example("blocks"));
  const Finished run = Run("--config bfs --config cheap=--optimal");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(Output("scores.csv"),
            "domain,configuration,tasks,solved,quality,agile\n"
            "blocks,bfs,1,1,1.0000,1.0000\nblocks,cheap,1,1,1.0000,1.0000\n"
            "roads,bfs,1,1,0.2500,1.0000\nroads,cheap,1,1,1.0000,1.0000\n");
  EXPECT_THAT(run.out, testing::ContainsRegex("total +2 +2 +1.25 +2.00 +2 +2.00 +2.00\n"));
  EXPECT_EQ(Output("plans/cheap/roads/p.plan"),
            "(walk)\n(arrive)\n; cost = 2 (general cost, optimal)\n");
  EXPECT_EQ(Output("plans/bfs/blocks/p.plan"),
            Shell("lyceum plan --planner bfs tasks/blocks/{domain,p}.pddl").out);
  EXPECT_EQ(Shell("rm -r tasks; lyceum batch report b").out, run.out);
  EXPECT_THAT(Shell("lyceum batch report c --out b-results").err, HasSubstr("there are: b\n"));
}

TEST_P(BatchTest, PairsFilesAsTheCompetitionsDo) {
  for (const char* name : {"a/p01-domain", "a/domain_p02", "a/domain-p03", "a/dom04", "b/domain",
                           "c/domains/domain-1", "d/roads", "e/one", "e/two", "f/p1-domain"})
    Write(std::string("tasks/").append(name).append(".pddl"), kRoads);
  for (const char* name : {"a/p01-city", "a/p02", "a/p03", "a/prob04", "b/instances/p1",
                           "c/instances/instance-1", "d/subdomain-trip", "e/p", "f/p10"})
    Write(std::string("tasks/").append(name).append(".pddl"), kTrip);
  Write("tasks/g/both.pddl", std::string(kRoads) + kTrip);
  Shell("gzip tasks/a/*p02.pddl; ln -s .. tasks/a/loop");
  const Finished run = Run();
  EXPECT_THAT(Column("outcome"), ElementsAre("solved", "solved", "solved", "solved", "solved",
                                             "solved", "solved", "failed", "failed", "solved"));
  EXPECT_THAT(Column("domain"), ElementsAre("a", "a", "a", "a", "b", "c", "d", "e", "f", "g"));
  EXPECT_THAT(run.err, HasSubstr("e/p.pddl: its domain could be one.pddl or two.pddl"));
  EXPECT_THAT(run.err, HasSubstr("f/p10.pddl: no domain file was found"));
  EXPECT_THAT(run.err, HasSubstr("f/p1-domain.pddl: no problem goes with this domain"));
}

TEST_P(BatchTest, ReadsListsAsPeopleSaveThem) {
  WriteTask("my roads", {kRoads, kTrip});
  for (const char* list :
       {"domain\tproblem\tnote\nmy roads/domain.pddl\tmy roads/p.pddl\t1,5\n",
        "\xEF\xBB\xBFTasks;;\r\n;;\r\nNo;Problem;Domain\r\n1;my roads\\p.pddl;my "
        "roads\\domain.pddl\r\n",
        "# a.pddl\n\"my roads/domain.pddl\" \"./my roads/p.pddl\"\nmy roads/p.pddl"}) {
    Write("tasks/list.csv", list);
    EXPECT_EQ(Shell("lyceum batch run tasks/list.csv --name b").status, 0) << list;
    EXPECT_THAT(Column("plan"), ElementsAre("plans/default/my roads/p.plan")) << list;
    EXPECT_THAT(Column("job"), ElementsAre("1")) << list;
  }
}

TEST_P(BatchTest, ABadFileFailsAlone) {
  WriteTask("roads", {kRoads, kTrip});
  Write("tasks/roads/broken.pddl", "(define \xff");
  Shell("ln -s nowhere tasks/roads/lost.pddl; mkfifo tasks/roads/pipe.pddl");
  const Finished run = Run();
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(Column("outcome"), ElementsAre("failed", "failed", "solved", "failed"));
  EXPECT_THAT(run.err, HasSubstr("roads/broken.pddl:1:"));
  EXPECT_THAT(Shell("lyceum batch report b").err, HasSubstr("cannot read roads/lost.pddl"));
}

TEST_P(BatchTest, ARerunAddsOnlyWhatHasChanged) {
  WriteTask("a", {kRoads, kTrip});
  WriteTask("b", {kRoads, kTrip});
  Run();
  Run();
  EXPECT_THAT(Column("job"), ElementsAre("1", "2"));
  Write("tasks/b/p.pddl", "(define");
  Run();
  EXPECT_THAT(Column("job"), ElementsAre("1", "3"));
  EXPECT_FALSE(exists(scratch_.path() / "b-results/plans/default/b/p.plan"));
  WriteTask("b", {kRoads, kTrip});
  Shell("lyceum batch run tasks --name b; lyceum batch report b");
  EXPECT_THAT(Column("outcome"), ElementsAre("solved", "solved"));
  Run("--time-limit 7");
  EXPECT_THAT(Column("job"), ElementsAre("5", "6"));
}

TEST_P(BatchTest, APartOfItsFolderNeitherDoublesTasksNorCostsTheFullTable) {
  WriteTask("roads", {kRoads, kTrip});
  WriteTask("blocks", Example("blocks"));
  Run();
  const std::string whole = Output("results.csv");
  EXPECT_THAT(Shell("lyceum batch run tasks/blocks --name b").err,
              HasSubstr("already, as 'blocks/p"));
  Shell("rm -r tasks/roads");
  Run();
  EXPECT_EQ(Output("results-of-2.csv"), whole);
}

TEST_P(BatchTest, RetryPicksByOutcomeAndItsResultCounts) {
  WriteTask("blocks", Example("blocks"));
  WriteTask("roads", {kRoads, kTrip});
  Run("--planner bfs --work-limit 4");
  EXPECT_THAT(Column("outcome"), ElementsAre("gave up", "solved"));
  for (const char* nothing : {"--outcome out-of-time --work-limit 999", "--work-limit 4"})
    EXPECT_THAT(Shell(std::string("lyceum batch retry b ") + nothing).err,
                HasSubstr("retrying 0 jobs"));
  EXPECT_EQ(Shell("lyceum batch retry b --outcome gave-up --work-limit 999").status, 0);
  Run("--planner bfs --work-limit 4");
  EXPECT_THAT(Column("outcome"), ElementsAre("solved", "solved"));
  EXPECT_THAT(Column("job"), ElementsAre("3", "2"));
}

TEST_P(BatchTest, GoesOnAfterAnInterruption) {
  WriteTask("a", {kRoads, kTrip});
  WriteTask("b", EndlessTask());
  WriteTask("c", {kRoads, kTrip});
  Process first(Command(std::string("exec lyceum batch run tasks --name b") +
                        (server_ ? "" : " --workers 1")),
                Variables());
  ASSERT_TRUE(Eventually(
      [&] { return Shell("lyceum batch report b").out.find("1 solved") != std::string::npos; }));
  if (!server_) {
    EXPECT_THAT(Run().err, HasSubstr("another batch is running"));
  }
  kill(first.pid(), SIGKILL);
  first.Wait();
  Shell("printf 'cut short' >> b-results/journal");
  const Finished partial = Shell("lyceum batch report b");
  EXPECT_EQ(partial.status, 4);
  EXPECT_THAT(partial.out, HasSubstr("2 jobs unfinished"));
  WriteTask("b", {kRoads, kTrip});
  EXPECT_EQ(Run().status, 0);
  EXPECT_THAT(Column("job"), ElementsAre("1", "4", "3"));
}

TEST_P(BatchTest, NamesStayTextAndInsideTheFolder) {
  WriteTask("=<script>", {kRoads, kTrip});
  Write("deep/er/list", "../../tasks/=<script>/p.pddl");
  EXPECT_EQ(Shell("lyceum batch run deep/er/list --name b --config '../<b>=bfs'").status, 0);
  EXPECT_THAT(Column("domain"), ElementsAre("'=<script>"));
  EXPECT_THAT(Output("plans/_..__b_/tasks/=_script_/p.plan"), HasSubstr("(fly)"));
  EXPECT_THAT(Output("report.html"), AllOf(HasSubstr("=&lt;script&gt;"), Not(HasSubstr("<script")),
                                           Not(HasSubstr("/<b>"))));
}

TEST_P(BatchTest, AMistakeInTheCommandCostsNoJobs) {
  WriteTask("a", {kRoads, kTrip});
  for (const char* flags : {"--planner bsf", "--config 'a=--what'", "--config bfs --config bfs",
                            "--config bfs --optimal", "--memory-limit 999999999"})
    EXPECT_EQ(Run(flags).status, 2) << flags;
  EXPECT_EQ(Shell("lyceum job submit batch run tasks --name b").status, 2);
  EXPECT_THAT(Shell("lyceum batch report b").err, HasSubstr("there is no batch 'b'"));
}

INSTANTIATE_TEST_SUITE_P(, BatchTest, testing::Bool());

using LocalBatchTest = BatchTest;

// The journal is written here as its format is documented, with times that no test could wait for.
TEST_P(LocalBatchTest, TheAgileScoreFallsWithTheLogarithmOfTime) {
  using namespace std::string_literals;
  std::string journal = "lyceum journal 1\n";
  v1::SolveResponse plan;
  plan.set_outcome(v1::OUTCOME_SOLVED);
  v1::Job job;
  job.set_batch("b");
  job.set_state(v1::JOB_STATE_DONE);
  job.mutable_result()->PackFrom(plan);
  for (const double seconds : {0.5, 17.3205, 60.0, 300.0, 900.0}) {
    job.set_id(job.id() + 1);
    job.set_client_data("plan\0key\0k\0task\0/../../"s + std::to_string(job.id()));
    job.mutable_usage()->set_cpu_seconds(seconds);
    const std::string text = absl::Base64Escape(job.SerializeAsString());
    journal.append(Sha256(text).substr(0, 8)).append(" ").append(text).append("\n");
  }
  Write("b-results/journal", journal);
  EXPECT_EQ(Shell("lyceum batch report b").status, 0);
  EXPECT_THAT(Column("agile"), ElementsAre("1.0000", "0.5000", "0.2822", "0.0000", "0.0000"));
  EXPECT_EQ(Column("plan").at(0), "plans/_/1.plan");
}

INSTANTIATE_TEST_SUITE_P(, LocalBatchTest, testing::Values(false));

using ServerBatchTest = BatchTest;

TEST_P(ServerBatchTest, SubmitsWithoutWaitingAndSendsSharedFilesOnce) {
  WriteTask("a", {kRoads, kTrip});
  EXPECT_EQ(Run("--no-wait --config bfs --config best=--optimal").out, "b\n");
  EXPECT_EQ(Shell("rm -r tasks; lyceum batch report b --wait").status, 0);
  EXPECT_THAT(Column("cost"), ElementsAre("2", "8"));
  EXPECT_EQ(Shell("lyceum job wait 1").out, Output("plans/bfs/a/p.plan"));
  v1::GetJobRequest question;
  question.set_id(2);
  question.set_include_request(true);
  v1::SolveRequest request;
  ASSERT_TRUE(Must(server_->Call<v1::Job>(question)).request().UnpackTo(&request));
  EXPECT_TRUE(request.domain().has_sha256() && request.problem().has_sha256());
}

TEST_P(ServerBatchTest, CancelStopsWhatIsLeft) {
  WriteTask("a", EndlessTask());
  WriteTask("b", EndlessTask());
  Run("--no-wait");
  EXPECT_THAT(Shell("lyceum batch delete b").err, HasSubstr("unfinished jobs"));
  EXPECT_EQ(Shell("lyceum batch cancel b").out, "cancelled 2 jobs\n");
  EXPECT_THAT(Shell("lyceum batch report b --wait").out, HasSubstr("default: 2 cancelled"));
  EXPECT_THAT(Shell("lyceum batch delete b; lyceum batch delete b").err, HasSubstr("no batch 'b'"));
}

TEST_P(ServerBatchTest, ARefusedJobIsNotSubmittedAndNotFailed) {
  WriteTask("a", {kRoads, kTrip});
  WriteTask("b", {kRoads, std::string(kTrip) + std::string(2 << 20, ' ')});
  for (int i = 0; i < 3; ++i)
    Write(std::string("tasks/a/q").append(std::to_string(i)).append(".pddl"),
          std::string(kTrip) + std::string(400'000 + i, ' '));
  const Scratch data;
  server_ = std::make_unique<TestServer>(Words{"--storage-limit", "1"}, data.path());
  const Finished refused = Shell("mv tasks/b .; lyceum batch run tasks --name b");
  EXPECT_EQ(refused.status, 4);
  EXPECT_THAT(refused.err, HasSubstr("storage limit"));
  EXPECT_THAT(Column("outcome"), ElementsAre("solved", "solved", "solved", "not submitted"));
  EXPECT_THAT(Shell("lyceum batch report b").out, HasSubstr("1 job never submitted"));
  server_.reset();
  server_ = std::make_unique<TestServer>(Words(), data.path());
  EXPECT_THAT(Shell("mv b tasks; lyceum batch run tasks --name b").out, HasSubstr("5 solved"));
  EXPECT_THAT(Column("job"), ElementsAre("1", "2", "3", "4", "5"));
  server_.reset();
}

INSTANTIATE_TEST_SUITE_P(, ServerBatchTest, testing::Values(true));

}  // namespace
}  // namespace lyceum::test
