// Loading the worker program takes several times as long as a small job. So a process that needs
// many workers loads it once, as a forker, and each worker is a copy of that. The forker never sees
// a job, so no worker inherits anything of another's.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "services/runtime/worker_process.h"

namespace lyceum {

// The worker program's argument that makes it a forker.
inline constexpr const char* kForkerArgument = "--fork";

// Safe for several threads. The workers are this process's own children. They die with the thread
// that started the forker, which is that of the first call, or of the first after it was lost.
class WorkerForker {
 public:
  explicit WorkerForker(std::filesystem::path program) : program_(std::move(program)) {}

  absl::StatusOr<std::unique_ptr<WorkerProcess>> Fork();

 private:
  absl::Status Restart();
  // Zero if the forker is gone, and negative if it could not fork.
  pid_t Ask(const FileDescriptor& socket) const;

  std::filesystem::path program_;
  std::mutex mutex_;
  FileDescriptor socket_;
  std::unique_ptr<WorkerProcess> process_;  // Only to end it.
};

// The forker's side. It returns true in each new worker, which has its own socket as standard
// input, and false in the forker once its parent has gone. The process must have one thread.
bool ForkOnRequest();

}  // namespace lyceum
