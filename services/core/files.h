#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "services/core/errors.h"

namespace lyceum {

// Owns an open file or socket.
class FileDescriptor {
 public:
  explicit FileDescriptor(int number = -1) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor();

  // A file that this creates can be read by its owner alone.
  static absl::StatusOr<FileDescriptor> Open(const std::filesystem::path& path, int flags);

  int number() const { return number_; }

 private:
  int number_;
};

// Up to `max_bytes` of an open file, which errors call `name`.
absl::StatusOr<std::string> ReadAll(int descriptor, const std::string& name, size_t max_bytes);

// Up to `max_bytes` from `offset` on. Without an offset, the path may be a pipe.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes,
                                     uint64_t offset = 0);

absl::Status AppendToFile(const std::filesystem::path& path, std::string_view bytes);

// After a crash, `to` is either as it was or the whole of `from`.
absl::Status MoveDurably(const std::filesystem::path& from, const std::filesystem::path& to);

// Replaces a file in one step with one that only its owner can read.
absl::Status WritePrivateFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lyceum
