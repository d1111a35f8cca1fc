#include "server/artifact_service.h"

#include <functional>

#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

absl::StatusOr<v1::DownloadChunkResponse> Download(Blobs* blobs, const std::string& owner,
                                                   const v1::DownloadChunkRequest& request) {
  v1::DownloadChunkResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_data(),
                          blobs->Read(owner, request.sha256(), kMebibyte, request.offset()));
  reply.set_size(blobs->Size(request.sha256()));
  return reply;
}

}  // namespace

void AddArtifactService(Dispatcher& dispatcher, Blobs& blobs, References& references) {
  using std::bind_front;
  dispatcher.AddHandler<v1::UploadChunkRequest>(bind_front(&Blobs::Upload, &blobs));
  dispatcher.AddHandler<v1::DownloadChunkRequest>(bind_front(Download, &blobs));
  dispatcher.AddHandler<v1::CreateReferenceRequest>(bind_front(&References::Create, &references));
  dispatcher.AddHandler<v1::GetReferenceRequest>(bind_front(&References::Get, &references));
  dispatcher.AddHandler<v1::ListReferencesRequest>(bind_front(&References::List, &references));
  dispatcher.AddHandler<v1::DeleteReferenceRequest>(bind_front(&References::Delete, &references));
}

}  // namespace lyceum::server
