#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "lyceum/v1/artifacts.pb.h"
#include "server/store/database.h"
#include "server/store/tallies.h"

namespace lyceum::server {

// Immutable files named by their SHA-256. Equal contents are stored once, but each owner must
// upload them before using them, so a hash alone reveals nothing. Safe for several threads.
class Blobs {
 public:
  static constexpr std::chrono::hours kUnreferencedLifetime{24};

  Blobs(Database& database, const Capacity& capacity) : database_(database), capacity_(capacity) {}

  absl::StatusOr<v1::UploadChunkResponse> Upload(const std::string& owner,
                                                 const v1::UploadChunkRequest& chunk);
  // The bytes must have the hash. A refusal comes before anything is written.
  absl::Status Put(Transaction& transaction, const std::string& owner, const std::string& sha256,
                   std::string_view bytes) const;

  // An error unless the owner has uploaded or made it.
  static absl::Status CheckOwned(Sql& sql, const std::string& owner, const std::string& sha256);
  // These also reach a blob that is published, or that one of the owner's jobs reads.
  static absl::StatusOr<uint64_t> Size(Sql& sql, const std::string& owner,
                                       const std::string& sha256);
  static absl::StatusOr<std::string> Read(Sql& sql, const std::string& owner,
                                          const std::string& sha256, size_t max_bytes,
                                          uint64_t offset = 0);

  // Removes the owner's blob now, unless it has a name or a job.
  static absl::Status Release(Transaction& transaction, const std::string& owner,
                              const std::string& sha256);
  // Removes unfinished uploads, and blobs without a name or a job, that were last written before
  // `cutoff`.
  static absl::Status Sweep(Transaction& transaction, std::chrono::system_clock::time_point cutoff);

  // Format 1 kept the contents as files in this folder. Takes them in, and removes it.
  absl::Status ImportFiles(const std::filesystem::path& folder);

 private:
  absl::StatusOr<v1::UploadChunkResponse> Append(Transaction& transaction, const std::string& owner,
                                                 const v1::UploadChunkRequest& chunk) const;
  absl::Status Complete(const std::string& owner, const v1::UploadChunkRequest& chunk);

  Database& database_;
  const Capacity& capacity_;
};

}  // namespace lyceum::server
