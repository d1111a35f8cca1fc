// The bytes of blobs, and of unfinished uploads, in chunks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/store/sql.h"

namespace lyceum::server {

struct Content {
  // The uploader of a content that is whole and matches its hash.
  static constexpr const char* kNobody = "";

  uint64_t id;
  uint64_t size;
  uint64_t received;

  static absl::StatusOr<std::optional<Content>> Find(Sql& sql, const std::string& sha256,
                                                     const std::string& uploader, uint64_t size);
  // Its whole size counts in the tallies at once.
  static absl::StatusOr<Content> Create(Transaction& transaction, const std::string& sha256,
                                        const std::string& uploader, uint64_t size);
  static absl::Status Remove(Transaction& transaction, uint64_t id);

  absl::Status Append(Transaction& transaction, std::string_view bytes);
  absl::StatusOr<std::string> Read(Sql& sql, uint64_t offset, size_t max_bytes) const;
};

}  // namespace lyceum::server
