#include "services/runtime/worker_forker.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "services/runtime/spawn.h"

namespace lyceum {
namespace {

// One byte that carries an open file to another process.
class Parcel {
 public:
  Parcel() = default;
  Parcel(const Parcel&) = delete;
  Parcel& operator=(const Parcel&) = delete;

  bool Send(int socket, int file) {
    auto& header = *reinterpret_cast<cmsghdr*>(control_.data());
    header.cmsg_len = CMSG_LEN(sizeof file);
    header.cmsg_level = SOL_SOCKET;
    header.cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(&header), &file, sizeof file);
    return sendmsg(socket, &message_, MSG_NOSIGNAL) == 1;
  }

  // Negative at the end.
  int Receive(int socket) {
    int file = -1;
    if (recvmsg(socket, &message_, 0) == 1 && CMSG_FIRSTHDR(&message_) != nullptr)
      std::memcpy(&file, CMSG_DATA(CMSG_FIRSTHDR(&message_)), sizeof file);
    return file;
  }

 private:
  char byte_ = 0;
  iovec content_{&byte_, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
  msghdr message_{.msg_iov = &content_,
                  .msg_iovlen = 1,
                  .msg_control = control_.data(),
                  .msg_controllen = control_.size()};
};

}  // namespace

absl::StatusOr<std::unique_ptr<WorkerProcess>> WorkerForker::Fork() {
  LYCEUM_ASSIGN_OR_RETURN(auto ends, SocketPair());
  const std::lock_guard lock(mutex_);
  pid_t pid = process_ == nullptr ? 0 : Ask(ends.second);
  if (pid == 0) {
    LYCEUM_RETURN_IF_ERROR(Restart());
    LYCEUM_ASSIGN_OR_RETURN(ends,
                            SocketPair());  // A worker that was not reported may have the first.
    pid = Ask(ends.second);
  }
  if (pid > 0) return std::make_unique<WorkerProcess>(pid, std::move(ends.first));
  errno = pid == 0 ? EPIPE : -pid;
  return SystemError("cannot start a worker");
}

absl::Status WorkerForker::Restart() {
  LYCEUM_ASSIGN_OR_RETURN(auto ends, SocketPair());
  LYCEUM_ASSIGN_OR_RETURN(const pid_t pid, Spawn(program_, kForkerArgument, ends.second));
  socket_ = std::move(ends.first);
  process_ = std::make_unique<WorkerProcess>(pid, FileDescriptor());
  return absl::OkStatus();
}

pid_t WorkerForker::Ask(const FileDescriptor& socket) const {
  pid_t pid = 0;
  const bool is_answered =
      Parcel().Send(socket_.number(), socket.number()) &&
      TEMP_FAILURE_RETRY(recv(socket_.number(), &pid, sizeof pid, MSG_WAITALL)) == sizeof pid;
  return is_answered ? pid : 0;
}

bool ForkOnRequest() {
  prctl(PR_SET_NAME, "lyceum-forker");
  while (true) {
    const FileDescriptor socket(Parcel().Receive(STDIN_FILENO));
    if (socket.number() < 0) return false;
    // Like fork(), but the copy is the child of the one who asked, who can then wait for it.
    const auto pid = static_cast<pid_t>(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
    if (pid == 0) {
      prctl(PR_SET_NAME, "lyceum-worker");
      return dup2(socket.number(), STDIN_FILENO) == STDIN_FILENO;
    }
    const pid_t answer = pid < 0 ? -errno : pid;
    if (send(STDIN_FILENO, &answer, sizeof answer, MSG_NOSIGNAL) != sizeof answer) return false;
  }
}

}  // namespace lyceum
