#include "tests/support/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "services/core/context.h"
#include "services/core/files.h"

namespace lyceum::test {

Process::Process(const Words& command, const Words& variables) {
  Words words = {"env", "-i", "PATH=" LYCEUM_BIN_DIR ":/usr/bin:/bin",
                 "HOME=" + files_.path().string()};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, files_.Write("out", "").c_str(), O_WRONLY,
                                   0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, files_.Write("err", "").c_str(), O_WRONLY,
                                   0);
  posix_spawn_file_actions_addchdir_np(&files, LYCEUM_SOURCE_DIR);
  const int error = posix_spawnp(&pid_, "env", &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::vector<pid_t> Process::Workers() const {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ifstream stat(entry.path() / "stat");
    pid_t pid = 0;
    pid_t parent = 0;
    std::string name;
    std::string state;
    if (stat >> pid >> name >> state >> parent && parent == pid_ && name == "(lyceum-worker)") {
      children.push_back(pid);
    }
  }
  return children;
}

Finished Process::Wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

bool IsRunning(pid_t pid) {
  const absl::StatusOr<std::string> stat = ReadFile(fmt::format("/proc/{}/stat", pid), 200);
  return stat.ok() && stat->find(") Z") == std::string::npos;
}

bool Eventually(const std::function<bool()>& holds) {
  for (const Clock::time_point start = Clock::now(); SecondsSince(start) < 30;) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

}  // namespace lyceum::test
