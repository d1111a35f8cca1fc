#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>

#include "services/runtime/message_socket.h"
#include "services/runtime/messages.h"

namespace lyceum {

// Gets a Progress, or a draft of the reply.
using EventListener = std::function<void(const Message&)>;

// The parent's side of a process that runs one operation under limits. The process dies with the
// thread that started it, and with this object.
class WorkerProcess {
 public:
  struct RunOptions {
    v1::RunOptions limits;  // Resolved.
    double wall_seconds = 0;
    bool low_priority = false;
    Clock::time_point arrival = Clock::now();
    std::function<bool()> is_cancelled;
    // Whether anyone wants the answer of cancelled work. It then gets longer to send it.
    bool awaits_answer = false;
    EventListener on_event;
  };

  static absl::StatusOr<std::unique_ptr<WorkerProcess>> Start(const std::filesystem::path& program);
  // The program beside the one that is running.
  static std::filesystem::path DefaultProgram();

  WorkerProcess(pid_t pid, FileDescriptor socket) : pid_(pid), socket_(std::move(socket)) {}
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  bool HasExited() const;

  // At most once. A worker that does not stop when it should is killed; the reply says why.
  absl::Status Run(const Message& request, Message& reply, const RunOptions& options);

 private:
  int KillAndReap();

  pid_t pid_;  // Zero once reaped.
  MessageSocket socket_;
};

}  // namespace lyceum
