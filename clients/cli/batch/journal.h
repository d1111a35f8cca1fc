// The jobs of local batches, in a file that only grows.
//
// Its first line is "lyceum journal 1". Each other line is a `Job` in base64, after 8 hex digits of
// that text's SHA-256 and a space. A job's last line counts. A line that a crash has damaged is
// passed over, which at worst runs its job again, so nothing needs to be synced.
#pragma once

#include <filesystem>
#include <map>

#include "lyceum/v1/jobs.pb.h"
#include "services/core/files.h"

namespace lyceum::cli::batch {

// Not thread-safe.
class Journal {
 public:
  explicit Journal(std::filesystem::path path) : path_(std::move(path)) {}

  // A missing file has no jobs.
  absl::Status Load();
  // A job without an id gets one. After `Claim`.
  absl::Status Put(v1::Job job);
  // Keeps other processes from writing. It fails if one has written since `Load`, or still may.
  absl::Status Claim();

  const std::map<uint64_t, v1::Job>& jobs() const { return jobs_; }

 private:
  std::filesystem::path path_;
  FileDescriptor lock_;
  size_t loaded_bytes_ = 0;
  std::map<uint64_t, v1::Job> jobs_;
};

}  // namespace lyceum::cli::batch
