#include "clients/cli/connection.h"

#include "lyceum/v1/artifacts.pb.h"
#include "services/core/input_limits.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli {

// Of files, in a message of 4 MB. An upload waits for the disk, so none is made without need.
constexpr size_t kChunkBytes = 3 * kMebibyte;

absl::Status Connection::UploadLargeSources(Message& request) {
  size_t room = kChunkBytes;
  for (v1::Source* source : SourcesOf(request)) {
    if (source->data().size() <= room) {
      room -= source->data().size();
      continue;
    }
    LYCEUM_ASSIGN_OR_RETURN(const std::string sha256, Upload(source->data()));
    source->set_sha256(sha256);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Connection::Upload(const std::string& bytes) {
  v1::UploadChunkRequest chunk;
  chunk.set_sha256(Sha256(bytes));
  chunk.set_size(bytes.size());
  // The first chunk of a large file is empty, and asks how much the server has already.
  if (bytes.size() <= kChunkBytes) chunk.set_data(bytes);
  for (v1::UploadChunkResponse reply; !reply.complete();) {
    LYCEUM_RETURN_IF_ERROR(Call(chunk, reply, nullptr));
    chunk.set_offset(std::min(reply.received(), chunk.size()));
    chunk.set_data(bytes.substr(chunk.offset(), kChunkBytes));
  }
  return chunk.sha256();
}

absl::StatusOr<std::string> Connection::Download(const std::string& sha256) {
  v1::DownloadChunkRequest request;
  request.set_sha256(sha256);
  std::string bytes;
  v1::DownloadChunkResponse chunk;
  do {
    request.set_offset(bytes.size());
    LYCEUM_RETURN_IF_ERROR(Call(request, chunk, nullptr));
    bytes += chunk.data();
  } while (!chunk.data().empty() && bytes.size() < chunk.size());
  if (Sha256(bytes) == sha256) return bytes;
  return Error(absl::StatusCode::kDataLoss, "HASH_MISMATCH", "the server's copy is damaged");
}

}  // namespace lyceum::cli
