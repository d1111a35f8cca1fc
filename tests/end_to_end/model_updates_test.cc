#include <gmock/gmock.h>

#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

// Six commands at once each rate a tune of their own.
constexpr const char* kRatings = R"(cd $T
  rate() { lyceum compose --seed $1 --candidates 1 | lyceum critic rate mine - 3; }
  rate 7 > first
  for seed in 1 2 3 4 5 6; do rate $seed > $seed & done; wait
  rate 8)";

TEST(ModelUpdatesTest, ThoseThatRunAtOnceAllCount) {
  const TestServer server(Words{"--workers", "3", "--total-memory", "3000"});
  for (Words variables : {Words(), server.ClientVariables()}) {
    const Scratch folder;
    variables.push_back("T=" + folder.path().string());
    const Finished finished = RunProgram({"bash", "-c", kRatings}, variables);
    EXPECT_THAT(finished.out, testing::StartsWith("the critic has 8 ratings\n")) << finished.err;
  }
}

}  // namespace
}  // namespace lyceum::test
