#pragma once

#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "tests/support/test_server.h"

namespace lyceum::test {

// Runs each script in local mode and through a server, which must agree.
class BothWays : public testing::Test {
 protected:
  Finished Both(const std::string& script) {
    const Finished remote = RunProgram({"bash", "-c", script}, server_.ClientVariables());
    Finished local = RunProgram({"bash", "-c", script});
    EXPECT_EQ(std::tuple(remote.status, remote.out, remote.err),
              std::tie(local.status, local.out, local.err))
        << script;
    return local;
  }

  // The tab-separated cells of each line that the script prints.
  std::vector<Words> Table(const std::string& script) {
    const Finished finished = Both(script);
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::vector<Words> rows;
    for (const absl::string_view line : absl::StrSplit(finished.out, '\n', absl::SkipEmpty()))
      rows.emplace_back() = absl::StrSplit(line, '\t');
    return rows;
  }

  void ExpectHelpExamplesToWork(const Words& commands) {
    for (const std::string& command : commands)
      EXPECT_THAT(Table(std::string("lyceum ").append(command).append(
                      " --help | sed '1,/^Example:/d' | bash")),
                  testing::Not(testing::IsEmpty()))
          << command;
  }

  Scratch scratch_;
  TestServer server_;
};

}  // namespace lyceum::test
