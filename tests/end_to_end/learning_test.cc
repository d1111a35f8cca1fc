#include <gmock/gmock.h>

#include <csignal>

#include "absl/strings/str_split.h"
#include "lyceum/v1/mixtures.pb.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kTennis = " $EXAMPLES/tennis.csv";
constexpr const char* kNotes = " $EXAMPLES/notes.tsv";

class LearningTest : public testing::Test {
 protected:
  // In a folder of its own, where a MODEL is a file; or through the server, where it is a name.
  Finished Local(const std::string& script, Words variables = {}) const {
    variables.push_back("EXAMPLES=" + ExamplePath("learning"));
    return RunProgram({"bash", "-ec", "cd " + folder_.path().native() + "; " + script}, variables);
  }
  Finished Remote(const std::string& script) const {
    return Local(script, server_.ClientVariables());
  }

  // What `script` prints about the model `m`, which must be the same either way.
  std::string WithModel(const std::string& training, const std::string& script) const {
    const std::string whole = "lyceum train --out m " + training + " >/dev/null; " + script;
    const Finished local = Local(whole);
    EXPECT_EQ(local.status, 0) << local.err;
    const Finished remote = Remote(whole);
    EXPECT_EQ(std::tie(local.status, local.out, local.err),
              std::tie(remote.status, remote.out, remote.err));
    return local.out;
  }

  Scratch folder_;
  TestServer server_;
};

TEST_F(LearningTest, ATreeClassifiesTheRowsThatItWasGrownFrom) {
  const std::string training = std::string(kTennis) + " --learner tree";
  EXPECT_EQ(WithModel(training, std::string("lyceum classify m") + kTennis + " | xargs"),
            "No No Yes Yes Yes No Yes No Yes Yes Yes Yes Yes No\n");
  EXPECT_THAT(
      WithModel(training, std::string("lyceum evaluate m") + kTennis),
      testing::AllOf(HasSubstr("accuracy  1.0000\nkappa     1.0000\n"),
                     HasSubstr("predicted\nactual  No Yes\nNo       5   0\nYes      0   9\n")));
  EXPECT_THAT(WithModel(training, "lyceum model describe m --graphviz"), StartsWith("digraph"));
}

TEST_F(LearningTest, NaiveBayesGivesTheTextbooksProbability) {
  EXPECT_THAT(WithModel(std::string(kTennis) + " --learner bayes --option m=0",
                        "lyceum classify m --probabilities --value outlook=sunny --value "
                        "temperature=cool --value humidity=high --value wind=strong"),
              StartsWith("label\tNo\tYes\nNo\t0.7954"));
}

TEST_F(LearningTest, NaiveBayesInTwoPartsPredictsAsInOne) {
  const std::string classify = std::string("lyceum classify m --probabilities") + kTennis;
  Local(std::string("head -6") + kTennis + " >first.csv; sed 2,6d" + kTennis + " >rest.csv");
  EXPECT_EQ(WithModel("first.csv --label Play --learner bayes",
                      "lyceum train rest.csv --update m --out m >/dev/null; " + classify),
            WithModel(std::string(kTennis) + " --learner bayes", classify));
}

TEST_F(LearningTest, ATextHasLevelsDecidingWordsAndAVerdictOnItsLabel) {
  EXPECT_THAT(
      WithModel(kNotes, "lyceum classify m --explain --text 'Knead the DOUGH, then the oven'"),
      testing::ContainsRegex("\nfood/baking\t.*\tfood .* > food/baking .*\t.*dough"));
  folder_.Write("filed.tsv",
                "sport/tennis\tknead the dough with flour and yeast for the oven\n"
                "sport/tennis\ta serve over the net with a new racket\n");
  EXPECT_EQ(WithModel(kNotes, "lyceum classify m filed.tsv --check"),
            "label\tfiled under\tmisfiled\nfood/baking\tsport/tennis\tyes\n"
            "sport/tennis\tsport/tennis\tno\n");
  EXPECT_EQ(WithModel(kNotes, "lyceum classify m --text '' --min-confidence 0.9"), "?\n");
}

TEST_F(LearningTest, ARegressionPredictsItsLine) {
  folder_.Write("line.csv", "x,y\n1,5\n2,7\n4,11\n8,19\n");
  EXPECT_NEAR(
      std::stod(WithModel("line.csv --learner regression", "lyceum classify m --value x=100")), 203,
      1e-3);
}

TEST_F(LearningTest, AMixtureClustersRowsAndDrawsItsMeansAtScaleZero) {
  folder_.Write("x.csv", "x\n1\n2\n3\n21\n22\n23\n24\n25\n");
  const std::string script =
      "lyceum mixture fit x.csv --option components=2 --out m | grep weight; "
      "lyceum classify m x.csv | xargs; "
      "lyceum mixture sample m --scale 0 --seed 1 | LC_ALL=C sort -u";
  for (const Finished& run : {Local(script), Remote(script)}) {
    EXPECT_EQ(run.out,
              "component 1, weight 0.625\ncomponent 2, weight 0.375\n2 2 2 1 1 1 1 1\n"
              "2,2\n23,1\nx,component\n");
  }
}

TEST_F(LearningTest, SyntheticRowsAloneTeachANetworkTwoDistinctClasses) {
  std::string table = "x,class\n";
  for (int i = 0; i < 200; ++i)
    table += std::to_string(i % 2 * 50 + i % 23) + (i % 2 == 0 ? ",low\n" : ",high\n");
  v1::CompareSyntheticRequest request;
  request.mutable_data()->set_text(table);
  request.add_scales(1);
  const auto reply = Must(server_.Call<v1::CompareSyntheticResponse>(request));
  EXPECT_EQ(reply.test_rows(), 40);
  EXPECT_EQ(reply.real_rows(), 160);
  EXPECT_EQ(reply.trials(0).synthetic_error(), 0);
}

TEST_F(LearningTest, VersionsSurviveARestartAndAJourneyThroughAFile) {
  const std::string train = std::string("lyceum train --out t") + kTennis;
  EXPECT_THAT(Remote(train + " --learner tree").out, HasSubstr("stored as t@1\n"));
  EXPECT_THAT(Remote(train + " --learner knn").out, HasSubstr("stored as t@2\n"));
  kill(server_.process().pid(), SIGTERM);
  server_.process().Wait();

  const TestServer again({}, server_.data_dir());
  const auto remote = [&](const std::string& script) {
    return Local(script, again.ClientVariables());
  };
  EXPECT_THAT(remote("lyceum model describe t").out, HasSubstr("learner   knn"));
  EXPECT_EQ(remote("lyceum model download t@1 --out down; lyceum model upload down u").out,
            "t@1\nu@1\n");
  EXPECT_EQ(Local(train + " --learner tree; cmp t down").status, 0);
  EXPECT_THAT(remote(std::string("lyceum model upload") + kTennis + " u").err,
              HasSubstr("not a model"));
  EXPECT_EQ(remote("lyceum model delete t").status, 2);
  EXPECT_EQ(remote("lyceum model delete t --all; lyceum model list").out,
            "deleted t@2\ndeleted t@1\nu@1\n");
  EXPECT_EQ(remote("lyceum model describe t").err, "lyceum: you have nothing stored as 't'\n");
}

TEST_F(LearningTest, FilesLargerThanAMessageGoBothWays) {
  std::string table = "x,y,class\n";
  for (int i = 0; i < 400'000; ++i)
    table += std::to_string(i % 1000) + "," + std::to_string(i % 977) +
             (i % 1000 < 500 ? ",low\n" : ",high\n");
  folder_.Write("large.csv", table);
  EXPECT_EQ(WithModel("large.csv --learner tree --no-validation",
                      "lyceum classify m large.csv | grep -c low"),
            "200000\n");
  EXPECT_EQ(WithModel("large.csv --learner knn --test <(head -3 large.csv)",
                      "lyceum classify m --value x=3 --value y=3"),
            "low\n");
}

TEST_F(LearningTest, AFailedRunLeavesTheOldModelAndTheDataAlone) {
  folder_.Write("m", "old");
  const Finished diverged =
      Local(std::string("lyceum train --out m --learner linear --option loss=square --option "
                        "solver=gd --option rate=1000") +
            kTennis);
  EXPECT_EQ(diverged.status, 2);
  EXPECT_THAT(diverged.err, HasSubstr("diverged"));
  EXPECT_EQ(Contents(folder_.path() / "m"), "old");
  EXPECT_THAT(Local("lyceum train m --out ./m").err, HasSubstr("it is also an input"));
  EXPECT_THAT(Local("lyceum train m --out none/m").err, HasSubstr("no such folder"));
  EXPECT_EQ(
      Local(std::string("lyceum train --out /dev/null") + kTennis + "; test -c /dev/null").status,
      0);
}

TEST_F(LearningTest, TrainingStreamsItsFiguresAndStopsAtTheLimitWithAModel) {
  v1::TrainRequest request;
  request.mutable_data()->set_text(Contents(ExamplePath("learning/tennis.csv")));
  request.mutable_settings()->set_learner("network");
  (*request.mutable_settings()->mutable_options())["epochs"] = "10000000";
  request.mutable_run()->set_time_limit_seconds(0.35);
  v1::TrainEvent event;
  Words figures;
  const MethodDescriptor& method =
      *StreamingTwin(UnaryMethodTaking(*v1::TrainRequest::descriptor()));
  ASSERT_TRUE(server_
                  .Invoke(method, request, event, {},
                          [&] {
                            for (const auto& figure : event.progress().figures())
                              figures.push_back(figure.name());
                          })
                  .ok());
  EXPECT_THAT(figures, testing::IsSupersetOf({"loss", "accuracy"}));
  EXPECT_EQ(event.result().outcome(), v1::OUTCOME_OUT_OF_TIME);

  v1::ClassifyRequest classify;
  classify.mutable_model()->set_sha256(event.result().model().sha256());
  (*classify.add_rows()->mutable_cells())["Outlook"] = "Overcast";
  EXPECT_EQ(Must(server_.Call<v1::ClassifyResponse>(classify)).predictions(0).probabilities_size(),
            2);
}

TEST_F(LearningTest, TheExamplesOfTheHelpTextsWorkOnTheShippedModel) {
  for (const std::string command : {"classify", "evaluate", "model describe", "mixture fit",
                                    "mixture sample", "mixture experiment"}) {
    const Words parts = absl::StrSplit(Local("lyceum " + command + " --help").out, "Example:\n");
    EXPECT_EQ(RunProgram({"bash", "-c", parts.back()}).status, 0) << parts.back();
  }
}

}  // namespace
}  // namespace lyceum::test
