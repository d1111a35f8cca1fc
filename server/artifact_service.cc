#include "server/artifact_service.h"

#include "server/store/references.h"
#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

absl::StatusOr<v1::DownloadChunkResponse> Download(Sql& sql, const std::string& owner,
                                                   const v1::DownloadChunkRequest& request) {
  v1::DownloadChunkResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t size, Blobs::Size(sql, owner, request.sha256()));
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_data(),
                          Blobs::Read(sql, owner, request.sha256(), kMebibyte, request.offset()));
  reply.set_size(size);
  return reply;
}

// The blob goes at once, or deleting a model would not help a user who is out of storage.
absl::StatusOr<v1::Reference> Delete(Transaction& transaction, const std::string& owner,
                                     const v1::DeleteReferenceRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(v1::Reference deleted, DeleteReference(transaction, owner, request));
  LYCEUM_RETURN_IF_ERROR(Blobs::Release(transaction, owner, deleted.sha256()));
  return deleted;
}

// An admin may withdraw anyone's, since its publisher may have left the staff.
absl::StatusOr<v1::Reference> Publish(Transaction& transaction, const Caller& caller,
                                      const v1::PublishReferenceRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows publishers,
      transaction.Query(
          "SELECT owner FROM blob_references WHERE published = 1 AND name = $1 LIMIT 1",
          {request.name()}));
  const bool overrules = request.withdraw() && caller.role == v1::ROLE_ADMIN && !publishers.empty();
  return PublishReference(transaction, overrules ? publishers.front().text(0) : caller.name,
                          request);
}

}  // namespace

void AddArtifactService(Dispatcher& dispatcher, Database& database, Blobs& blobs) {
  dispatcher.AddHandler<v1::UploadChunkRequest>(
      [&](const Caller& caller, const auto& chunk) { return blobs.Upload(caller.name, chunk); });
  dispatcher.AddHandler<v1::DownloadChunkRequest>([&](const Caller& caller, const auto& request) {
    return Download(database, caller.name, request);
  });
  dispatcher.AddHandler<v1::CreateReferenceRequest>([&](const Caller& caller, const auto& request) {
    return database.WriteAndGet([&](Transaction& transaction) {
      return CreateReference(transaction, caller.name, request);
    });
  });
  dispatcher.AddHandler<v1::GetReferenceRequest>([&](const Caller& caller, const auto& request) {
    return FindReference(database, caller.name, request.name(), request.version());
  });
  dispatcher.AddHandler<v1::ListReferencesRequest>([&](const Caller& caller, const auto& request) {
    return ListReferences(database, caller.name, request);
  });
  dispatcher.AddHandler<v1::DeleteReferenceRequest>([&](const Caller& caller, const auto& request) {
    return database.WriteAndGet(
        [&](Transaction& transaction) { return Delete(transaction, caller.name, request); });
  });
  dispatcher.AddHandler<v1::PublishReferenceRequest>(
      [&](const Caller& caller, const auto& request) {
        return database.WriteAndGet(
            [&](Transaction& transaction) { return Publish(transaction, caller, request); });
      },
      v1::ROLE_STAFF);
}

}  // namespace lyceum::server
