#pragma once

#include <gtest/gtest.h>

#include "absl/strings/ascii.h"
#include "tests/support/postgres.h"
#include "tests/support/test_server.h"

namespace lyceum::test {

// A server with a staff member "ta" and the students "ada" and "bob". In a script, `as USER ...`
// runs lyceum with their token, $T is a folder, $LYCEUM_URL the HTTP port, and $BLOCKS a task.
class Lab {
 public:
  explicit Lab(Store store = Store::kSqlite, bool has_users = true, const Words& flags = {})
      : postgres_(store == Store::kPostgres ? std::make_unique<Postgres>() : nullptr),
        server_(Flags(flags)) {
    if (has_users)
      Out("lyceum user add ta --role staff > $T/ta; for s in ada bob; do as ta user add $s > "
          "$T/$s; done");
  }

  Words Flags(Words flags = {}) const {
    flags.insert(flags.end(), {"--workers", "1", "--queue-size", "40"});
    if (postgres_) flags.insert(flags.end(), {"--database", postgres_->address()});
    return flags;
  }

  Finished Run(const std::string& script) const {
    Words variables = server_.ClientVariables();
    variables.push_back("T=" + folder_.path().string());
    variables.push_back("LYCEUM_URL=" + server_.url());
    variables.emplace_back("BLOCKS=examples/blocks/domain.pddl examples/blocks/problem.pddl");
    return RunProgram(
        {"bash", "-ec", R"(as() { LYCEUM_TOKEN=$(< $T/$1) lyceum "${@:2}"; }; )" + script},
        variables);
  }
  // Of a script that must succeed.
  std::string Out(const std::string& script) const {
    const Finished finished = Run(script);
    EXPECT_EQ(finished.status, 0) << script << "\n" << finished.err;
    return finished.out;
  }
  // Of one that must fail.
  std::string Err(const std::string& script) const {
    const Finished finished = Run(script);
    EXPECT_NE(finished.status, 0) << script;
    return finished.err;
  }

  CallOptions As(const std::string& user) const {
    return {std::string(absl::StripAsciiWhitespace(Contents(folder_.path() / user)))};
  }
  const Scratch& folder() const { return folder_; }
  const TestServer& server() const { return server_; }
  TestServer& server() { return server_; }

 private:
  Scratch folder_;
  std::unique_ptr<Postgres> postgres_;
  TestServer server_;
};

inline std::vector<const MethodDescriptor*> AllMethods() {
  std::vector<const MethodDescriptor*> methods;
  for (const auto& entry :
       std::filesystem::directory_iterator(LYCEUM_SOURCE_DIR "/proto/lyceum/v1")) {
    const auto* const file = google::protobuf::DescriptorPool::generated_pool()->FindFileByName(
        "lyceum/v1/" + entry.path().filename().string());
    if (file == nullptr) throw std::logic_error(entry.path().string() + " is not linked in");
    for (int i = 0; i < file->service_count(); ++i) {
      for (int k = 0; k < file->service(i)->method_count(); ++k)
        methods.push_back(file->service(i)->method(k));
    }
  }
  return methods;
}

}  // namespace lyceum::test
