#include "tests/support/postgres.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

namespace lyceum::test {
namespace {

namespace fs = std::filesystem;

// Debian keeps the programs off the PATH. They refuse to run as root.
Words CommandFor(const std::string& program, const Words& arguments) {
  fs::path newest;
  for (const fs::directory_entry& version : fs::directory_iterator("/usr/lib/postgresql"))
    newest = std::max(newest, version.path());
  Words command = {newest / "bin" / program};
  if (geteuid() == 0) {
    command.insert(command.begin(),
                   {"setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"});
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace

Postgres::Postgres() {
  if (geteuid() == 0) RunProgram({"chown", "postgres", folder_.path()});
  const Finished made =
      RunProgram(CommandFor("initdb", {"--no-sync", "--auth=trust", "--username=lyceum",
                                       "--encoding=UTF8", folder_.path() / "data"}));
  if (made.status != 0) throw std::runtime_error("initdb failed: " + made.err);
  Start();
}

std::string Postgres::address() const {
  return fmt::format("host={} user=lyceum dbname=postgres", folder_.path().string());
}

void Postgres::Start() {
  // One sync of the whole file system after a crash is much quicker than one for each file.
  process_ = std::make_unique<Process>(
      CommandFor("postgres", {"-D", folder_.path() / "data", "-k", folder_.path(), "-c",
                              "listen_addresses=", "-c", "recovery_init_sync_method=syncfs"}));
  if (!Eventually([&] { return process_->err().find("ready to accept") != std::string::npos; }))
    throw std::runtime_error("PostgreSQL did not start: " + process_->err());
}

void Postgres::Stop() {
  if (process_ == nullptr) return;
  kill(process_->pid(), SIGQUIT);
  std::exchange(process_, nullptr)->Wait();
}

}  // namespace lyceum::test
