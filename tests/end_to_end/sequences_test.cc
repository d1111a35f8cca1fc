#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using SequencesTest = BothWays;

TEST_F(SequencesTest, TheExampleInEachHelpTextWorks) {
  ExpectHelpExamplesToWork({"chain stationary", "chain after", "chain fit", "chain sample",
                            "hmm likelihood", "hmm filter", "hmm smooth", "hmm viterbi",
                            "hmm train", "hmm sample"});
}

TEST_F(SequencesTest, PrintsTablesInFullPrecision) {
  const std::string files = " examples/sequences/umbrella.json examples/sequences/umbrella.txt";
  const std::vector<Words> filtered = Table("lyceum hmm filter" + files);
  EXPECT_THAT(filtered.at(0), ElementsAre("sequence", "step", "rain", "dry"));
  EXPECT_NEAR(std::stod(filtered.at(1).at(2)), 9.0 / 11, 1e-15);
  EXPECT_THAT(Table("lyceum hmm viterbi" + files).at(3), ElementsAre("1", "3", "dry"));
  EXPECT_NEAR(std::stod(Table("lyceum hmm filter --particles 9999 --seed 1" + files).at(1).at(2)),
              0.818, 0.02);
  EXPECT_NEAR(
      std::stod(
          Table("lyceum chain after examples/sequences/weather.json 1 --start rain").at(0).at(1)),
      0.3, 1e-15);
}

TEST_F(SequencesTest, ImpossibleObservationsAreADefiniteNo) {
  const std::string files =
      scratch_.Write(
          "m.json",
          R"({"transitions": {"a": "b", "b": "a"}, "emissions": {"a": {"x": 1}, "b": {"y": 1}}})") +
      " " + scratch_.Write("seen", "x y\ny x x y\n");
  for (const char* command :
       {"likelihood ", "smooth ", "viterbi ", "filter --particles 99 ", "train --from "}) {
    const Finished finished = Both(std::string("lyceum hmm ").append(command) + files);
    EXPECT_EQ(finished.status, 3) << command;
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr("cannot emit step 3 of sequence 2"));
  }
  EXPECT_THAT(Both("lyceum chain stationary " + files.substr(0, files.find(' '))).err,
              HasSubstr("period 2"));
}

TEST_F(SequencesTest, ASampleTrainsAModelThatCanBeUsed) {
  const std::string model = scratch_.path() / "fever.json";
  const std::string train =
      "lyceum hmm sample examples/sequences/fever.json --steps 2000 --seed 1 | lyceum hmm train - "
      "--states 2";
  EXPECT_THAT(Both(train).err, HasSubstr("--gaussian"));
  EXPECT_EQ(Both(train + " --gaussian --work-limit 1 --tolerance 0 --out " + model).status, 4);
  EXPECT_EQ(Both(train + " --gaussian --out " + model).status, 0);
  const std::vector<Words> path =
      Table("lyceum hmm viterbi " + model + " examples/sequences/fever.csv --column temperature");
  EXPECT_EQ(path.at(3).at(2), path.at(4).at(2));
  EXPECT_NE(path.at(1).at(2), path.at(4).at(2));
}

}  // namespace
}  // namespace lyceum::test
