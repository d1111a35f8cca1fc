#include "server/store/blobs.h"

#include <fmt/core.h>

#include "services/core/files.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum::server {
namespace {

namespace fs = std::filesystem;
using std::chrono::system_clock;

// A hash becomes a file name, so nothing else may pass for one.
bool IsSha256(const std::string& text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

uint64_t SizeOrZero(const fs::path& file) {
  std::error_code error;
  const uint64_t size = fs::file_size(file, error);
  return error ? 0 : size;
}

int64_t UnixSeconds(system_clock::time_point time) { return system_clock::to_time_t(time); }

}  // namespace

absl::Status Blobs::NotFound(const std::string& sha256) {
  return Error(absl::StatusCode::kNotFound, "BLOB_NOT_FOUND",
               fmt::format("you have no blob '{}'; upload it first", Abbreviate(sha256, 70)));
}

absl::StatusOr<v1::UploadChunkResponse> Blobs::Upload(const std::string& owner,
                                                      const v1::UploadChunkRequest& chunk) {
  if (!IsSha256(chunk.sha256()))
    return BadInput("INVALID_CHUNK", "sha256 must be 64 lower-case hex digits");
  if (chunk.size() > kMaxSourceBytes) return SourceTooLarge("the upload");
  if (chunk.offset() > chunk.size() || chunk.data().size() > chunk.size() - chunk.offset()) {
    return BadInput("INVALID_CHUNK", "the chunk ends beyond the blob's size");
  }
  const std::lock_guard lock(mutex_);
  LYCEUM_ASSIGN_OR_RETURN(
      const auto renewed,
      database_.Query("UPDATE blobs SET uploaded_at = ? WHERE owner = ? AND sha256 = ? RETURNING 1",
                      {UnixSeconds(system_clock::now()), owner, chunk.sha256()}));
  v1::UploadChunkResponse reply;
  if (renewed.empty()) {
    const fs::path draft =
        directory_ / fmt::format("{}.{}.{}", chunk.sha256(), chunk.size(), Sha256(owner));
    if (chunk.offset() == SizeOrZero(draft)) LYCEUM_RETURN_IF_ERROR(Append(draft, chunk));
    reply.set_received(SizeOrZero(draft));
    if (reply.received() < chunk.size()) return reply;
    LYCEUM_RETURN_IF_ERROR(Commit(owner, draft, chunk.sha256()));
  }
  reply.set_received(Size(chunk.sha256()));
  reply.set_complete(true);
  return reply;
}

absl::Status Blobs::Append(const fs::path& draft, const v1::UploadChunkRequest& chunk) {
  if (used_bytes_ + chunk.size() - chunk.offset() > capacity_bytes_) {
    return Error(absl::StatusCode::kResourceExhausted, "STORAGE_FULL",
                 "the server has no room for this file");
  }
  if (chunk.data().empty() && chunk.size() > 0) return absl::OkStatus();
  used_bytes_ += chunk.data().size();
  return AppendToFile(draft, chunk.data());
}

absl::Status Blobs::Commit(const std::string& owner, const fs::path& draft,
                           const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(draft, kMaxSourceBytes));
  if (Sha256(bytes) != sha256) {
    std::error_code ignored;
    if (fs::remove(draft, ignored)) used_bytes_ -= bytes.size();
    return BadInput("HASH_MISMATCH",
                    "the uploaded bytes do not have the stated SHA-256, and were dropped");
  }
  LYCEUM_RETURN_IF_ERROR(MoveDurably(draft, directory_ / sha256));
  return database_.Execute("INSERT INTO blobs VALUES (?, ?, ?)",
                           {owner, sha256, UnixSeconds(system_clock::now())});
}

absl::StatusOr<std::string> Blobs::Read(const std::string& owner, const std::string& sha256,
                                        size_t max_bytes, uint64_t offset) {
  LYCEUM_RETURN_IF_ERROR(CheckOwner(owner, sha256));
  return ReadFile(directory_ / sha256, max_bytes, std::min(offset, Size(sha256)));
}

absl::Status Blobs::CheckOwner(const std::string& owner, const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(
      const auto owned,
      database_.Query("SELECT 1 FROM blobs WHERE owner = ? AND sha256 = ?", {owner, sha256}));
  return owned.empty() ? NotFound(sha256) : absl::OkStatus();
}

uint64_t Blobs::Size(const std::string& sha256) const {
  return IsSha256(sha256) ? SizeOrZero(directory_ / sha256) : 0;
}

absl::Status Blobs::Sweep(system_clock::time_point cutoff) {
  const std::lock_guard lock(mutex_);
  LYCEUM_RETURN_IF_ERROR(database_.Execute(
      "DELETE FROM blobs WHERE uploaded_at < ? AND NOT EXISTS (SELECT 1 FROM blob_references r "
      "WHERE r.owner = blobs.owner AND r.sha256 = blobs.sha256)",
      {UnixSeconds(cutoff)}));
  used_bytes_ = 0;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(directory_, error)) {
    LYCEUM_ASSIGN_OR_RETURN(const auto owners,
                            database_.Query("SELECT 1 FROM blobs WHERE sha256 = ? LIMIT 1",
                                            {file.path().filename().string()}));
    const bool is_stale =
        owners.empty() && std::chrono::file_clock::to_sys(file.last_write_time(error)) < cutoff;
    if (!is_stale || !fs::remove(file, error)) used_bytes_ += SizeOrZero(file);
  }
  return absl::OkStatus();
}

}  // namespace lyceum::server
