#include <gmock/gmock.h>

#include <regex>

#include "tests/support/postgres.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

// The topology of compose.cluster.yaml and of the Kubernetes manifests.
TEST(DeploymentTest, AFrontEndAndTwoWorkerNodesPassTheDoctorFromAnInstalledCopy) {
  const Postgres postgres;
  const TestServer front({"--database", postgres.address(), "--no-jobs"});
  const TestServer first({"--database", postgres.address()});
  const TestServer second({"--database", postgres.address()});
  const Scratch prefix;
  ASSERT_EQ(RunProgram({"cmake", "--install", std::filesystem::path(LYCEUM_BIN_DIR) / "..",
                        "--prefix", prefix.path()})
                .status,
            0);
  const Finished doctor = RunProgram({"env", "--chdir=/", prefix.path() / "bin/lyceum", "doctor"},
                                     front.ClientVariables());
  EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
  EXPECT_THAT(doctor.out, HasSubstr("ok      mdp solve"));
  EXPECT_EQ(RunProgram({"lyceum", "job", "list"}, front.ClientVariables()).out, "");
  EXPECT_THAT(front.Metric(R"(lyceum_queue_wait_seconds_count{lane="heavy"})"), 0);

  const Finished local =
      RunProgram({"env", "--chdir=/", prefix.path() / "bin/lyceum", "plan",
                  "examples/blocks/domain.pddl", "examples/blocks/problem.pddl"});
  EXPECT_THAT(local.out, HasSubstr("; cost = ")) << local.err;
}

TEST(DeploymentTest, EveryMetricOfTheDashboardAndTheAlertsExists) {
  const TestServer server;
  ASSERT_EQ(RunProgram({"lyceum", "doctor"}, server.ClientVariables()).status, 0);
  RunProgram({"lyceum", "job", "get", "999"}, server.ClientVariables());
  const std::string served = RunProgram({"curl", "-s", "--oauth2-bearer", server.Token("metrics"),
                                         server.url() + "/metrics"})
                                 .out;
  const std::string used = Contents(LYCEUM_SOURCE_DIR "/deploy/prometheus/alerts.yml") +
                           Contents(LYCEUM_SOURCE_DIR "/deploy/grafana/dashboards/lyceum.json");
  const std::regex series(R"((lyceum_\w+)(\{lane="\w+")?)");
  int count = 0;
  for (std::sregex_iterator each(used.begin(), used.end(), series); each != std::sregex_iterator();
       ++each, ++count)
    EXPECT_THAT(
        served,
        testing::AnyOf(HasSubstr("\n" + each->str() + "{"), HasSubstr("\n" + each->str() + " "),
                       HasSubstr("\n" + each->str() + "}"), HasSubstr("\n" + each->str() + ",")));
  EXPECT_GT(count, 15);
}

}  // namespace
}  // namespace lyceum::test
