#include "services/runtime/spawn.h"

#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace lyceum {

absl::StatusOr<std::pair<FileDescriptor, FileDescriptor>> SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return SystemError("cannot connect to a worker");
  return std::pair(FileDescriptor(ends[0]), FileDescriptor(ends[1]));
}

absl::StatusOr<pid_t> Spawn(const std::filesystem::path& program, const char* argument,
                            const FileDescriptor& socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket.number(), STDIN_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  const std::array<const char*, 3> words = {program.c_str(), argument, nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &files, nullptr,
                                const_cast<char**>(words.data()), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return pid;
  errno = error;
  return SystemError("cannot start " + program.string());
}

}  // namespace lyceum
