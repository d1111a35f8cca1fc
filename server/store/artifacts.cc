#include "server/store/artifacts.h"

#include "server/store/lessons.h"
#include "server/store/references.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

absl::Status ResolveSources(Sql& sql, const std::string& owner, Message& request) {
  const v1::Source* const continued = ContinueOwnName(request);
  for (v1::Source* source : SourcesOf(request)) {
    if (source->has_sha256())
      LYCEUM_RETURN_IF_ERROR(Blobs::Size(sql, owner, source->sha256()).status());
    if (!source->has_stored()) continue;
    const absl::StatusOr<v1::Reference> reference =
        FindReference(sql, owner, source->stored().name(), source->stored().version());
    if (source == continued && absl::IsNotFound(reference.status())) {
      source->Clear();
      continue;
    }
    LYCEUM_RETURN_IF_ERROR(reference.status());
    if (source->name().empty()) source->set_name(reference->name());
    source->set_sha256(reference->sha256());
  }
  return absl::OkStatus();
}

absl::Status FillInSources(Sql& sql, const std::string& owner, Message& request) {
  for (v1::Source* source : SourcesOf(request)) {
    if (!source->has_sha256()) continue;
    LYCEUM_ASSIGN_OR_RETURN(std::string bytes,
                            Blobs::Read(sql, owner, source->sha256(), kMaxSourceBytes));
    source->set_data(std::move(bytes));
  }
  return absl::OkStatus();
}

absl::Status CommitArtifact(Transaction& transaction, const Blobs& blobs, const std::string& owner,
                            v1::Artifact& artifact) {
  LYCEUM_RETURN_IF_ERROR(blobs.Put(transaction, owner, artifact.sha256(),
                                   std::exchange(*artifact.mutable_data(), {})));
  if (!artifact.has_stored()) return absl::OkStatus();
  v1::CreateReferenceRequest naming;
  naming.set_name(artifact.stored().name());
  naming.set_sha256(artifact.sha256());
  LYCEUM_ASSIGN_OR_RETURN(const v1::Reference reference,
                          CreateReference(transaction, owner, naming));
  artifact.mutable_stored()->set_version(reference.version());
  return absl::OkStatus();
}

NewestSources::NewestSources(Message& request) : request_(request) {
  ContinueOwnName(request);
  for (v1::Source* source : SourcesOf(request)) {
    if (source->has_stored() && source->stored().version() == 0)
      uses_.push_back({source, source->stored()});
  }
}

absl::Status NewestSources::Resolve(Sql& sql, const std::string& owner) {
  for (const Use& use : uses_) *use.source->mutable_stored() = use.stored;
  LYCEUM_RETURN_IF_ERROR(ResolveSources(sql, owner, request_));
  for (Use& use : uses_) use.sha256 = use.source->sha256();
  return absl::OkStatus();
}

absl::Status NewestSources::CheckUnchanged(Sql& sql, const std::string& owner,
                                           const std::string& name) const {
  for (const Use& use : uses_) {
    if (use.stored.name() != name) continue;
    const absl::StatusOr<v1::Reference> newest = FindReference(sql, owner, name, 0);
    if (newest.ok() && newest->sha256() != use.sha256) {
      return Error(absl::StatusCode::kAborted, "MODEL_CHANGED",
                   "other calls kept changing the model, so nothing was stored; try again");
    }
  }
  return absl::OkStatus();
}

}  // namespace lyceum::server
