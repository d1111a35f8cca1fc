#include "services/core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "services/core/text.h"

namespace lyceum {
namespace {

absl::Status Failed(const char* verb, const std::filesystem::path& path) {
  return SystemError(std::string("cannot ") + verb + " " + Printable(path.native()));
}

absl::Status Sync(const std::filesystem::path& path) {
  LYCEUM_ASSIGN_OR_RETURN(const FileDescriptor file, FileDescriptor::Open(path, O_RDONLY));
  return fsync(file.number()) == 0 ? absl::OkStatus() : Failed("write", path);
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (number_ >= 0) close(number_);
}

absl::StatusOr<FileDescriptor> FileDescriptor::Open(const std::filesystem::path& path, int flags) {
  const int number = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number < 0) return Failed("open", path);
  return FileDescriptor(number);
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes,
                                     uint64_t offset) {
  LYCEUM_ASSIGN_OR_RETURN(const FileDescriptor file, FileDescriptor::Open(path, O_RDONLY));
  if (offset > 0 && lseek(file.number(), static_cast<off_t>(offset), SEEK_SET) < 0) {
    return Failed("read", path);
  }
  return ReadAll(file.number(), path, max_bytes);
}

absl::StatusOr<std::string> ReadAll(int descriptor, const std::string& name, size_t max_bytes) {
  std::string bytes;
  if (struct stat file{}; fstat(descriptor, &file) == 0)
    bytes.reserve(std::min(static_cast<size_t>(file.st_size), max_bytes));
  std::array<char, 64 << 10> buffer;
  while (true) {
    const ssize_t count =
        read(descriptor, buffer.data(), std::min(buffer.size(), max_bytes - bytes.size()));
    if (count < 0) return Failed("read", name);
    if (count == 0) return bytes;
    bytes.append(buffer.data(), static_cast<size_t>(count));
  }
}

absl::Status AppendToFile(const std::filesystem::path& path, std::string_view bytes) {
  LYCEUM_ASSIGN_OR_RETURN(const FileDescriptor file,
                          FileDescriptor::Open(path, O_WRONLY | O_CREAT | O_APPEND));
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0) return Failed("write", path);
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return absl::OkStatus();
}

absl::Status MoveDurably(const std::filesystem::path& from, const std::filesystem::path& to) {
  LYCEUM_RETURN_IF_ERROR(Sync(from));
  if (rename(from.c_str(), to.c_str()) != 0) return Failed("write", to);
  return Sync(std::filesystem::absolute(to).parent_path());
}

absl::Status WritePrivateFile(const std::filesystem::path& path, std::string_view bytes) {
  const std::filesystem::path draft = path.native() + ".new";
  unlink(draft.c_str());
  LYCEUM_RETURN_IF_ERROR(AppendToFile(draft, bytes));
  return MoveDurably(draft, path);
}

}  // namespace lyceum
