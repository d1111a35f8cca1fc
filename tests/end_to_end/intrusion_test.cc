#include <fmt/core.h>

#include "tests/support/both_ways.h"
#include "tests/support/incidents.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

class IntrusionTest : public BothWays {
 protected:
  Finished Respond(const std::string& arguments) {
    return Both(fmt::format("cd {}; lyceum respond {}", ExamplePath("intrusion"), arguments));
  }
};

TEST_F(IntrusionTest, TheExampleInTheHelpTextWorks) { ExpectHelpExamplesToWork({"respond"}); }

TEST_F(IntrusionTest, TheBestResponseComesWithItsReasons) {
  const Finished finished = Respond("network.json <(gzip <eve.json) --count 1");
  EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("1  block host app"), HasSubstr("do nothing"),
                                           HasSubstr("web  (2 alerts: "),
                                           HasSubstr("stops web -> app by exploit on api"),
                                           HasSubstr(R"(Allows("web", "app", "api"))")));
  EXPECT_EQ(finished.err, "");
}

TEST_F(IntrusionTest, TheExampleFilesAreTheBuiltInOnes) {
  EXPECT_EQ(Respond("network.json alerts.jsonl --explain").out,
            Respond("network.json alerts.jsonl --explain --rules rules.flip --costs costs.json "
                    "--probabilities probabilities.json")
                .out);
}

TEST_F(IntrusionTest, AQuietLogCallsForNothing) {
  const Finished finished = Respond("network.json - </dev/null");
  EXPECT_THAT(finished.out, HasSubstr("1  do nothing"));
  EXPECT_EQ(finished.err, "note: there are no alerts\n");
}

TEST_F(IntrusionTest, EstimatesAreCalledSo) {
  Random random(1);
  const intrusion::IncidentFiles files = RandomIncident({IncidentShape::Rules::kRing, 8}, random);
  const Finished finished = Respond(scratch_.Write("network", files.network.bytes) + " " +
                                    scratch_.Write("alerts", files.alerts.bytes));
  EXPECT_THAT(finished.out, HasSubstr(" ±"));
  EXPECT_THAT(finished.err, HasSubstr("these are estimates"));
}

TEST_F(IntrusionTest, FilesInTheWrongOrderAreRefused) {
  const Finished finished = Respond("eve.json network.json");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("eve.json: not JSON"));
}

}  // namespace
}  // namespace lyceum::test
