// Files that requests make or clients upload, on their way into a server's store.
#pragma once

#include <algorithm>
#include <string>

#include "lyceum/v1/artifacts.pb.h"
#include "lyceum/v1/common.pb.h"
#include "services/core/errors.h"

namespace lyceum {

absl::Status CheckStoredName(const std::string& name);

// `name` may be empty. A file that could not be read back as a source is refused.
absl::StatusOr<v1::Artifact> MakeArtifact(std::string bytes, const std::string& name);

// `send` takes a chunk and returns a StatusOr of the reply. The first chunk is empty, and asks how
// much has arrived already.
template <typename Send>
absl::Status UploadInChunks(const std::string& bytes, const std::string& sha256, size_t chunk_bytes,
                            Send send) {
  v1::UploadChunkRequest chunk;
  chunk.set_sha256(sha256);
  chunk.set_size(bytes.size());
  while (true) {
    LYCEUM_ASSIGN_OR_RETURN(const v1::UploadChunkResponse reply, send(chunk));
    if (reply.complete()) return absl::OkStatus();
    chunk.set_offset(std::min(reply.received(), chunk.size()));
    chunk.set_data(bytes.substr(chunk.offset(), chunk_bytes));
  }
}

}  // namespace lyceum
