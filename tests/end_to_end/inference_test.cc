#include <gmock/gmock.h>

#include <cmath>

#include "absl/strings/str_split.h"
#include "lyceum/v1/inference.pb.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kCalls =
    "lyceum infer examples/networks/burglary.bif --given johncalls=TRUE --given MaryCalls=true ";

// Each script runs in local mode and through a server, which must agree.
class InferenceTest : public testing::Test {
 protected:
  Finished Run(const std::string& script) {
    const Words command = {"bash", "-c", script};
    Finished local = RunProgram(command);
    const Finished remote = RunProgram(command, server_.ClientVariables());
    EXPECT_EQ(remote.status, local.status) << script;
    EXPECT_EQ(remote.out + remote.err, local.out + local.err) << script;
    return local;
  }

  // The cells of the script's first line, or of its last.
  Words Cells(const std::string& script, bool last = false) {
    const Finished finished = Run(script);
    const Words lines = absl::StrSplit(finished.out, '\n', absl::SkipEmpty());
    if (lines.empty()) throw std::runtime_error(finished.err);
    return absl::StrSplit(last ? lines.back() : lines.front(), '\t');
  }

  TestServer server_;
  Scratch scratch_;
};

auto Number(double expected, double tolerance = 1e-14) {
  return testing::ResultOf([](const std::string& text) { return std::stod(text); },
                           testing::DoubleNear(expected, tolerance));
}

TEST_F(InferenceTest, GivesTheTextbooksAnswers) {
  EXPECT_THAT(
      Cells("lyceum infer examples/networks/toothache.csv --given toothache=yes --target cavity"),
      ElementsAre("cavity", "yes", Number(0.6)));
  const std::string calls = kCalls;
  for (const char* exact : {"junction-tree", "variable-elimination", "enumeration"}) {
    EXPECT_THAT(Cells(calls + "--algorithm " + exact),
                ElementsAre("Burglary", "true", Number(0.284, 5e-4)));
  }
  EXPECT_THAT(Cells(calls + "--probability"),
              ElementsAre("probability", Number(0.00059224 + 0.0014919, 1e-7)));
  EXPECT_THAT(Cells(calls + "--mpe | grep prob"),
              ElementsAre("probability", Number(0.9 * 0.7 * 0.001 * 0.999 * 0.998)));
  EXPECT_THAT(
      Cells("lyceum infer examples/networks/toothache.csv --joint --target catch --target cavity",
            true),
      ElementsAre("no", "no", Number(0.064 + 0.576)));
  EXPECT_THAT(Run(calls + "--target Burglary --algorithm variable-elimination --trace").err,
              HasSubstr("f1(Alarm,Burglary) gives f2(Burglary) = 0.5922 0.001493"));
}

TEST_F(InferenceTest, SamplersRepeatWithASeedAndGiveErrors) {
  for (const char* sampler : {"rejection", "likelihood-weighting", "gibbs"}) {
    EXPECT_THAT(
        Cells(std::string("lyceum infer examples/networks/sprinkler.net --given Sprinkler=true "
                          "--target Rain --seed 1 --errors --algorithm ") +
              sampler),
        ElementsAre("Rain", "true", Number(0.3, 0.02), Number(0.003, 0.0025)));
  }
}

TEST_F(InferenceTest, ExitStatusTellsImpossibleEvidenceFromMistakes) {
  const std::string infer = "lyceum infer examples/networks/sprinkler.net ";
  const Finished impossible =
      Run(infer + "--given Rain=false --given Sprinkler=false --given WetGrass=true");
  EXPECT_EQ(impossible.status, 3);
  EXPECT_EQ(impossible.out, "");
  EXPECT_THAT(impossible.err, HasSubstr("impossible evidence"));
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--given Rian=true", "did you mean 'Rain'?"},
           {"--given Rain=maybe", "expected true or false"},
           {"--given Rain=true --given Rain=false", "given as both"},
           {"--given Rain", "takes VAR=STATE"},
           {"--mpe --algorithm gibbs", "use junction-tree"},
           {"--given Rain=true --algorithm forward", "takes no evidence"}}) {
    const Finished refused = Run(infer + flags);
    EXPECT_EQ(refused.status, 2) << flags;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
}

TEST_F(InferenceTest, TakesEqualsSignsInNamesAndEvidenceFromFiles) {
  const std::string infer =
      "lyceum infer " + scratch_.Write("t.csv", "x=y,b,p\n<7,u,0.1\n>=7,u,0.3\n>=7,v,0.6\n");
  const auto expected = ElementsAre("b", "u", Number(1.0 / 3));
  EXPECT_THAT(Cells(infer + " --given 'x=y=>=7'"), expected);
  for (const char* evidence : {"# seen\r\nx=y = >=7\r\n", "1 0 1\n", "1\n1 0 1\n"}) {
    EXPECT_THAT(Cells(infer + " --evidence " + scratch_.Write("e", evidence)), expected);
  }
  EXPECT_EQ(Run(infer + " --evidence " + scratch_.Write("e", "1 0 2")).status, 2);
}

TEST_F(InferenceTest, DescribesSeparatesConvertsAndSamples) {
  const std::string file = " examples/networks/burglary.bif ";
  EXPECT_THAT(Run("lyceum network describe" + file).out,
              HasSubstr("5 variables, 4 arcs, 10 parameters"));
  const Finished open =
      Run("lyceum network separated" + file + "Burglary Earthquake --given MaryCalls");
  EXPECT_EQ(open.out, "not separated: Burglary -> Alarm <- Earthquake\n");
  EXPECT_EQ(open.status, 3);
  const std::string xml = scratch_.path() / "copy.xml";
  EXPECT_EQ(
      Run("lyceum network convert" + file + "--out " + xml + " && lyceum network convert " + xml)
          .out,
      Run("tail -n +2" + file).out);
  EXPECT_THAT(
      Cells("lyceum network sample examples/networks/sprinkler.net --seed 1 | grep -c ^true"),
      ElementsAre(Number(500, 60)));
}

// Binary variables that all depend on each other. Its messages take 8 bytes times 2 ^ `count`.
v1::InferRequest FullyConnected(int count) {
  std::string sizes;
  std::string scopes;
  std::string tables;
  for (int a = 0; a < count; ++a) {
    sizes += " 2";
    for (int b = 0; b < a; ++b) {
      scopes.append(" 2 ").append(std::to_string(a)).append(" ").append(std::to_string(b));
      tables += " 4 1 1 1 1";
    }
  }
  v1::InferRequest request;
  request.mutable_network()->set_text(std::string("MARKOV ").append(std::to_string(count)) + sizes +
                                      " " + std::to_string(count * (count - 1) / 2) + scopes +
                                      tables);
  request.set_question(v1::InferRequest::QUESTION_EVIDENCE);
  return request;
}

TEST_F(InferenceTest, AQueryRunsInTheServerUnlessItNeedsMoreMemory) {
  for (const int count : {5, 25}) {
    const auto reply = Must(server_.Call<v1::InferResponse>(FullyConnected(count)));
    EXPECT_NEAR(reply.log_probability(), count * std::log(2), 1e-9);
    EXPECT_EQ(reply.usage().peak_memory_mb() > 0, count == 25);
  }
  const auto refused = Must(server_.Call<v1::InferResponse>(FullyConnected(35)));
  EXPECT_EQ(refused.outcome(), v1::OUTCOME_OUT_OF_MEMORY);
  EXPECT_THAT(refused.remark(), HasSubstr("needs 262145 MB"));
}

}  // namespace
}  // namespace lyceum::test
