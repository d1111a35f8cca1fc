#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace lyceum::test {

using Words = std::vector<std::string>;

struct Finished {
  int status;  // The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

// A program with Lyceum's own first on its PATH, and none of the user's settings. It is killed if
// it is still running at the end.
class Process {
 public:
  // `variables` are like "NAME=value".
  explicit Process(const Words& command, const Words& variables = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  std::string out() const { return Contents(files_.path() / "out"); }
  std::string err() const { return Contents(files_.path() / "err"); }
  std::vector<pid_t> Workers() const;
  Finished Wait();

 private:
  Scratch files_;
  pid_t pid_ = 0;
};

inline Finished RunProgram(const Words& command, const Words& variables = {}) {
  return Process(command, variables).Wait();
}

bool IsRunning(pid_t pid);

// Polls for half a minute at most.
bool Eventually(const std::function<bool()>& holds);

}  // namespace lyceum::test
