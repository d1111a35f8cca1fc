// Learning networks and deciding, through the command line and the server.
#include <gmock/gmock.h>

#include "lyceum/v1/network_learning.pb.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class NetworkLearningTest : public testing::Test {
 protected:
  // Runs it in local mode and through a server, which must agree.
  Finished Run(const std::string& script) const {
    const Words command = {"bash", "-ec", script};
    const std::string scratch = "T=" + folder_.path().native();
    Words variables = server_.ClientVariables();
    variables.push_back(scratch);
    const Finished remote = RunProgram(command, variables);
    Finished local = RunProgram(command, {scratch});
    EXPECT_EQ(local.status, remote.status) << script;
    EXPECT_EQ(local.out + local.err, remote.out + remote.err) << script;
    return local;
  }

  Scratch folder_;
  TestServer server_;
};

TEST_F(NetworkLearningTest, InferReadsWhatFitWrites) {
  folder_.Write("t.csv", "Rain,Wet Grass\nyes,yes\nyes,yes\nyes,yes\nno,yes\nno,no\n");
  const Finished fitted =
      Run("lyceum network fit $T/t.csv --arcs 'rain -> wet grass' --states Rain=yes,no,hail | "
          "lyceum infer - --given 'Wet Grass=yes'");
  EXPECT_THAT(fitted.out, AllOf(StartsWith("Rain\tyes\t0.7"), HasSubstr("Rain\thail\t0\n")));
  EXPECT_THAT(fitted.err, HasSubstr("left uniform: 'Wet Grass' given Rain=hail"));
  EXPECT_THAT(Run("lyceum network fit $T/t.csv --arcs 'Rain' --estimate bayes --alpha 1.5 --out "
                  "$T/n.xml >/dev/null; lyceum infer $T/n.xml")
                  .out,
              testing::ContainsRegex("Rain\tyes\t0.562(5|4999)"));
}

TEST_F(NetworkLearningTest, ALearnedGraphScoresAsTheTrueOne) {
  const std::string score = "lyceum network score $T/rows.csv --network ";
  Run("lyceum network sample examples/networks/sprinkler.net --rows 2000 --seed 1 --out "
      "$T/rows.csv");
  EXPECT_THAT(Run("lyceum network learn $T/rows.csv --out $T/n.bif").out, HasSubstr(" -> "));
  const Finished truth = Run(score + "examples/networks/sprinkler.net | grep -E 'BIC|BDeu'");
  EXPECT_THAT(truth.out, StartsWith("BIC             -"));
  EXPECT_EQ(Run(score + "$T/n.bif | grep -E 'BIC|BDeu'").out, truth.out);
}

TEST_F(NetworkLearningTest, EmTracesItsIterationsAndKeepsTheBestAtALimit) {
  const Finished stopped =
      Run("lyceum network fit examples/networks/candy.csv --count count --hidden Bag --trace "
          "--arcs 'Flavor <- Bag -> Wrapper, Bag -> Hole' --work-limit 2");
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(stopped.out, HasSubstr("probability ( Hole | Bag )"));
  EXPECT_THAT(stopped.err, AllOf(HasSubstr("start 1, iteration 2  log-likelihood -"),
                                 HasSubstr("the best network so far")));
}

TEST_F(NetworkLearningTest, RefusesBadUsage) {
  for (const char* words :
       {"fit", "fit --arcs 'Flavor -> Bag'", "fit --arcs Hole --alpha 2",
        "fit --arcs Hole --hidden B=x", "score --arcs Hole --start-from-network", "learn",
        "learn --count Count --score aic", "learn --count Count --require Hole",
        "learn --count Count --max-parents 11"}) {
    const Finished refused =
        Run(std::string("lyceum network ") + words + " examples/networks/candy.csv");
    EXPECT_EQ(refused.status, 2) << words << refused.err;
  }
  v1::FitNetworkRequest request;
  request.mutable_data()->set_text("a\nx\ny\n");
  EXPECT_EQ(ReasonOf(server_.Call<v1::FitNetworkResponse>(request).status()), "INVALID_OPTION");
}

TEST_F(NetworkLearningTest, DecidePrintsThePoliciesAndTheValueOfInformation) {
  const std::string decide = "lyceum decide examples/decisions/oil.xdsl ";
  EXPECT_EQ(Run(decide + "--information oil").out, R"(expected utility 22.5
decision Test
  choose yes
    yes  22.5
    no   20
decision Drill
  if Test=yes Result=closed (probability 0.24): choose yes
  if Test=yes Result=open (probability 0.35): choose yes
  if Test=yes Result=diffuse (probability 0.41): choose no
  if Test=no Result=none (probability 0): choose yes
value of observing Oil before Test: 32.5
)");
  EXPECT_EQ(Run(decide + "--given Test=no --given Result=open").status, 3);
  EXPECT_EQ(Run(decide + "--given Result=open").status, 2);
  EXPECT_THAT(Run("lyceum decide examples/networks/burglary.bif").err,
              HasSubstr("no utility node"));
}

}  // namespace
}  // namespace lyceum::test
