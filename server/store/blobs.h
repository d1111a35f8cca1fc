#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <string>

#include "lyceum/v1/artifacts.pb.h"
#include "server/store/database.h"

namespace lyceum::server {

// Immutable files named by their SHA-256. Equal contents are stored once, but each owner must
// upload them before using them, so a hash alone reveals nothing. Safe for several threads.
class Blobs {
 public:
  static constexpr std::chrono::hours kUnreferencedLifetime{24};

  // The directory must exist.
  Blobs(Database& database, std::filesystem::path directory, uint64_t capacity_bytes)
      : database_(database), directory_(std::move(directory)), capacity_bytes_(capacity_bytes) {}

  absl::StatusOr<v1::UploadChunkResponse> Upload(const std::string& owner,
                                                 const v1::UploadChunkRequest& chunk);
  absl::StatusOr<std::string> Read(const std::string& owner, const std::string& sha256,
                                   size_t max_bytes, uint64_t offset = 0);
  absl::Status CheckOwner(const std::string& owner, const std::string& sha256);
  // Zero if there is no such blob. It does not wait for the database.
  uint64_t Size(const std::string& sha256) const;

  // Removes unreferenced blobs and unfinished uploads that were last written before `cutoff`.
  absl::Status Sweep(std::chrono::system_clock::time_point cutoff);

  static absl::Status NotFound(const std::string& sha256);

 private:
  absl::Status Append(const std::filesystem::path& draft, const v1::UploadChunkRequest& chunk);
  absl::Status Commit(const std::string& owner, const std::filesystem::path& draft,
                      const std::string& sha256);

  Database& database_;
  std::filesystem::path directory_;
  uint64_t capacity_bytes_;
  std::mutex mutex_;         // Held while files change.
  uint64_t used_bytes_ = 0;  // As of the last sweep, plus what was uploaded since.
};

}  // namespace lyceum::server
