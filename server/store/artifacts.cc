#include "server/store/artifacts.h"

#include "services/core/input_limits.h"
#include "services/runtime/artifact.h"

namespace lyceum::server {

uint64_t Artifacts::SourceBytes(Message& request) const {
  uint64_t bytes = 0;
  for (const v1::Source* source : SourcesOf(request)) {
    bytes += source->has_stored()
                 ? kMaxSourceBytes
                 : source->text().size() + source->data().size() + blobs_.Size(source->sha256());
  }
  return bytes;
}

absl::Status Artifacts::Resolve(const std::string& owner, Message& request) {
  for (v1::Source* source : SourcesOf(request)) {
    if (source->has_sha256()) LYCEUM_RETURN_IF_ERROR(blobs_.CheckOwner(owner, source->sha256()));
    if (!source->has_stored()) continue;
    LYCEUM_ASSIGN_OR_RETURN(
        const v1::Reference reference,
        references_.Find(owner, source->stored().name(), source->stored().version()));
    if (source->name().empty()) source->set_name(reference.name());
    source->set_sha256(reference.sha256());
  }
  return absl::OkStatus();
}

absl::Status Artifacts::FillIn(const std::string& owner, Message& request) {
  for (v1::Source* source : SourcesOf(request)) {
    if (!source->has_sha256()) continue;
    LYCEUM_ASSIGN_OR_RETURN(std::string bytes,
                            blobs_.Read(owner, source->sha256(), kMaxSourceBytes));
    source->set_data(std::move(bytes));
  }
  return absl::OkStatus();
}

BlobReader Artifacts::ReaderFor(const std::string& owner, uint64_t memory_bytes) {
  return [this, owner, memory_bytes](const std::string& sha256) {
    return blobs_.Read(owner, sha256, memory_bytes + 1);
  };
}

absl::Status Artifacts::Commit(const std::string& owner, Message& reply) {
  auto* const artifact = PresentPart<v1::Artifact>(reply);
  if (artifact == nullptr) return absl::OkStatus();
  const std::string bytes = std::exchange(*artifact->mutable_data(), {});
  LYCEUM_RETURN_IF_ERROR(UploadInChunks(
      bytes, artifact->sha256(), bytes.size(),
      [&](const v1::UploadChunkRequest& chunk) { return blobs_.Upload(owner, chunk); }));
  if (!artifact->has_stored()) return absl::OkStatus();
  v1::CreateReferenceRequest naming;
  naming.set_name(artifact->stored().name());
  naming.set_sha256(artifact->sha256());
  LYCEUM_ASSIGN_OR_RETURN(const v1::Reference reference, references_.Create(owner, naming));
  artifact->mutable_stored()->set_version(reference.version());
  return absl::OkStatus();
}

}  // namespace lyceum::server
