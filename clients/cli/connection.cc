#include "clients/cli/connection.h"

#include "services/runtime/artifact.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli {

absl::StatusOr<std::string> Connection::Upload(const std::string& bytes) {
  const std::string sha256 = Sha256(bytes);
  const auto send = [&](v1::UploadChunkRequest& chunk) -> absl::StatusOr<v1::UploadChunkResponse> {
    v1::UploadChunkResponse reply;
    LYCEUM_RETURN_IF_ERROR(Call(chunk, reply, nullptr));
    return reply;
  };
  LYCEUM_RETURN_IF_ERROR(UploadInChunks(bytes, sha256, kChunkBytes, send));
  return sha256;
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
