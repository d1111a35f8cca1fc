// The system calls that start a worker.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <utility>

#include "services/core/files.h"

namespace lyceum {

absl::StatusOr<std::pair<FileDescriptor, FileDescriptor>> SocketPair();

// The program gets `socket` as its standard input. `argument` may be null.
absl::StatusOr<pid_t> Spawn(const std::filesystem::path& program, const char* argument,
                            const FileDescriptor& socket);

}  // namespace lyceum
