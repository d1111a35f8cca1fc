#include <gmock/gmock.h>

#include <csignal>

#include "absl/strings/str_split.h"
#include "tests/support/both_ways.h"
#include "tests/support/planning_tasks.h"

namespace lyceum::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kBlocks = " examples/blocks/domain.pddl examples/blocks/problem.pddl";

Finished Shell(const std::string& script, const Words& variables = {}) {
  return RunProgram({"bash", "-c", script}, variables);
}

class CliTest : public BothWays {
 protected:
  std::string Files(const TaskText& task) {
    return " " + scratch_.Write("d.pddl", task.domain) + " " +
           scratch_.Write("p.pddl", task.problem);
  }
};

TEST_F(CliTest, PrintsAPlanThatItThenAccepts) {
  const Finished plan = Both(std::string("lyceum plan --planner bfs") + kBlocks);
  EXPECT_EQ(plan.status, 0);
  EXPECT_EQ(plan.out, Contents(ExamplePath("blocks/plan.txt")) + "; cost = 6 (unit cost)\n");
  EXPECT_EQ(plan.err, "");
  for (const char* name : {"blocks", "logistics", "sokoban"}) {
    const std::string files = Files(Example(name));
    EXPECT_THAT(Both(std::string("lyceum plan --final-state")
                         .append(files)
                         .append(" | lyceum validate")
                         .append(files)
                         .append(" -"))
                    .out,
                StartsWith("valid: "));
  }
}

TEST_F(CliTest, PrintsTimeStepsCausalLinksAndPlansOnTheWay) {
  const std::string cat = Files(Example("cat"));
  EXPECT_THAT(Both("lyceum plan --planner partial-order" + cat).out,
              HasSubstr("; 2 (meow-at-bowl kitchen lounge) gives (not (owner-in lounge)) to 4 "
                        "(scratch lounge)\n"));
  EXPECT_THAT(Both("lyceum plan --planner partial-order --graphviz" + cat).out,
              HasSubstr("4 -> 5 [label=\"(scratched)\"];"));
  for (const std::string words : {"--planner graphplan", "--planner sat", "--times"})
    EXPECT_THAT(Both(std::string("lyceum plan ").append(words).append(cat)).out,
                HasSubstr("; time 3\n(scratch lounge)\n; makespan = 4\n"));
  const Finished anytime = Both("lyceum plan --planner anytime" + Files(Example("logistics")));
  EXPECT_THAT(anytime.err, EndsWith("found a plan of cost 31.5\n"));
  EXPECT_THAT(anytime.out, EndsWith("; cost = 31.5 (general cost, optimal)\n"));
}

TEST_F(CliTest, ExitStatusTellsTheKindsOfAnswerApart) {
  const Finished invalid =
      Both(std::string("echo '(lift red)' | lyceum validate") + kBlocks + " -");
  EXPECT_EQ(invalid.status, 3);
  EXPECT_EQ(invalid.out, "invalid: step 1, (lift red): the precondition (clear red) is false\n");
  const std::string domain = "(define (domain d) (:predicates (p)))";
  EXPECT_EQ(Both("lyceum plan" + Files({domain, "(define (problem p) (:goal (p)))"})).status, 3);
  const std::string mistaken = Files({domain, "(define (problem p) (:goal (q)))"});
  EXPECT_THAT(Both("lyceum plan" + mistaken).err,
              HasSubstr("p.pddl:1:29: error: undeclared predicate 'q'"));
  EXPECT_EQ(Both("lyceum plan" + mistaken).status, 2);
  EXPECT_EQ(Both("lyceum check" + mistaken).status, 2);
  const Finished stopped = Both("lyceum plan --time-limit 0.2" + Files(EndlessTask()));
  EXPECT_EQ(stopped.status, 4);
  EXPECT_THAT(stopped.out, StartsWith("; no plan: out of time"));
}

TEST_F(CliTest, RefusesBadUsage) {
  for (const char* words : {"plna", "plan missing.pddl missing.pddl", "plan examples examples",
                            "plan - -", "list planers", ""}) {
    EXPECT_EQ(Both(std::string("lyceum ") + words).status, 2) << words;
  }
  for (const char* flags : {"--time-limit 0", "--time-limit nan", "--memory-limit 2GB",
                            "--planner x", "--option x", "--what"}) {
    EXPECT_EQ(Both(std::string("lyceum plan ") + flags + kBlocks).status, 2) << flags;
  }
}

TEST_F(CliTest, ReadsGzipAndFilesTooLargeForOneMessage) {
  TaskText task = Example("blocks");
  task.problem += ";" + std::string(9 << 20, 'x');
  const std::string files = Files(task);
  EXPECT_THAT(Both("lyceum plan --optimal" + files).out,
              EndsWith("; cost = 6 (unit cost, optimal)\n"));
  EXPECT_EQ(Both("cat" + files + " | gzip | lyceum check -").out, "0 errors, 0 warnings\n");
}

TEST_F(CliTest, TracesGoToStandardError) {
  const Finished traced = Both(std::string("lyceum plan --trace --planner bfs") + kBlocks);
  EXPECT_THAT(traced.err, StartsWith("expand  initial state  frontier 0\n"));
  EXPECT_THAT(traced.out, StartsWith("(lift-off blue red)\n"));
}

TEST_F(CliTest, TheExampleInEachHelpTextWorks) {
  for (const std::string command : {"plan",
                                    "validate",
                                    "check",
                                    "train",
                                    "cross-validate",
                                    "list",
                                    "completion",
                                    "game move",
                                    "game analyze",
                                    "game show",
                                    "game solve",
                                    "game perft",
                                    "game match",
                                    "game review",
                                    "game replay",
                                    "game list",
                                    "game train",
                                    "game model",
                                    "game hands",
                                    "game predict",
                                    "infer",
                                    "network describe",
                                    "network separated",
                                    "network convert",
                                    "network fit",
                                    "network learn",
                                    "network score",
                                    "decide",
                                    "network sample"}) {
    const Words parts = absl::StrSplit(Shell("lyceum " + command + " --help").out, "Example:\n");
    ASSERT_EQ(parts.size(), 2) << command;
    EXPECT_EQ(Both(parts[1]).status, 0) << parts[1];
  }
  EXPECT_THAT(Shell("lyceum serve --help").out, HasSubstr("LYCEUM_GRPC_PORT"));
  EXPECT_EQ(Shell("lyceum help game move").out, Shell("lyceum game move --help").out);
}

TEST_F(CliTest, GameCommandsPrintTheirFixedForms) {
  const std::string file =
      scratch_.Write("positions", "\xEF\xBB\xBFxx./oo./...\t1\r\n\r\nxx./oo./x..\r\n");
  EXPECT_EQ(Both("lyceum game move tictactoe --positions " + file).out,
            "c1\txxx/oo./...\nc2\txx./ooo/x..\n");
  EXPECT_EQ(Both("lyceum game solve tictactoe --positions " + file).out, "1\n1\n");
  EXPECT_EQ(Both("lyceum game perft tictactoe --depth 4").out, "3024\n");
  EXPECT_EQ(Both("lyceum game move tictactoe --position xxx/oo./...").status, 3);
  EXPECT_EQ(Both("lyceum game move tictactoe --move b2 --move b2").err,
            "lyceum: move 2, 'b2': the cell is taken\n");
  EXPECT_EQ(Both("lyceum game move tictactoe --level 11").status, 2);
}

TEST_F(CliTest, APersonCanPlayAWholeGame) {
  const Finished game =
      Both("echo z9 c3 undo c1 | xargs -n1 | lyceum game play tictactoe --position x.o/.../...");
  EXPECT_THAT(game.out, HasSubstr("a move is a cell from a1 to c3"));
  EXPECT_THAT(game.out, HasSubstr("the cell is taken"));
  EXPECT_THAT(Both("echo c1 | lyceum game play tictactoe --position xx./oo./...").out,
              HasSubstr("Game over: x wins."));
}

TEST(Cli, JsonIsOneLineWithTheProtosFieldNames) {
  const std::string out = Shell(std::string("lyceum plan --json") + kBlocks).out;
  EXPECT_THAT(out, StartsWith(R"({"outcome":"OUTCOME_SOLVED","plan":[{"action":)"));
  EXPECT_THAT(out, HasSubstr(R"("unit_cost":true)"));
  EXPECT_EQ(out.find('\n'), out.size() - 1);
}

TEST(Cli, AFailureIsJsonToo) {
  const Finished finished = Shell("lyceum check absent.pddl --json");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.out, StartsWith(R"({"error":{"code":3,"reason":"UNREADABLE_FILE",)"));
}

TEST(Cli, CompletesCommandsFlagsAndPlanners) {
  const auto complete = [](const std::string& words, int index) {
    return Shell("source <(lyceum completion bash); COMP_WORDS=(" + words +
                 "); COMP_CWORD=" + std::to_string(index) + "; _lyceum; echo ${COMPREPLY[*]}")
        .out;
  };
  EXPECT_EQ(complete("lyceum va", 1), "validate\n");
  EXPECT_EQ(complete("lyceum game pe", 2), "perft\n");
  EXPECT_EQ(complete("lyceum game move tic", 3), "tictactoe\n");
  EXPECT_EQ(complete("lyceum plan exam", 2), "\n");
  EXPECT_EQ(complete("lyceum plan --opt", 2), "--optimal --option\n");
  EXPECT_EQ(complete("lyceum plan --planner nol", 3), "nolan\n");
}

TEST(Cli, FailsIfItsOutputCannotBeWritten) {
  EXPECT_EQ(Shell(std::string("lyceum plan") + kBlocks + " >/dev/full").status, 1);
}

TEST_F(CliTest, ItsWorkerDiesWithIt) {
  Process client({"bash", "-c", "exec lyceum plan" + Files(EndlessTask())});
  ASSERT_TRUE(Eventually([&] { return !client.Workers().empty(); }));
  const pid_t worker = client.Workers().front();
  kill(client.pid(), SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !IsRunning(worker); }));
}

TEST_F(CliTest, DisconnectingStopsTheWork) {
  Process client({"bash", "-c", "exec lyceum plan --time-limit 1000" + Files(EndlessTask())},
                 server_.ClientVariables());
  ASSERT_TRUE(server_.EventuallyBusy(1));
  kill(client.pid(), SIGKILL);
  EXPECT_TRUE(server_.EventuallyBusy(0));
}

TEST_F(CliTest, TheTokenOnFileGoesOnlyToItsOwnServer) {
  const TestServer other;
  const Finished refused =
      Shell("lyceum list --server " + other.address(), server_.ClientVariables());
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("wants a token"));
  EXPECT_EQ(
      Shell("lyceum list --server " + other.address(), {"LYCEUM_TOKEN=" + other.Token("admin")})
          .status,
      0);
}

TEST_F(CliTest, NoConnectionIsStatusOne) {
  kill(server_.process().pid(), SIGKILL);
  server_.process().Wait();
  const Finished failed = Shell("lyceum list", server_.ClientVariables());
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("no answer from " + server_.address()));
}

}  // namespace
}  // namespace lyceum::test
