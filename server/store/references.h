// Each owner's versioned names for blobs. A blob is kept for as long as it has one.
#pragma once

#include <string>

#include "lyceum/v1/artifacts.pb.h"
#include "server/store/sql.h"

namespace lyceum::server {

absl::StatusOr<v1::Reference> CreateReference(Transaction& transaction, const std::string& owner,
                                              const v1::CreateReferenceRequest& request);
// Version zero is the newest. A name that the owner does not use may be one that is published.
absl::StatusOr<v1::Reference> FindReference(Sql& sql, const std::string& owner,
                                            const std::string& name, uint64_t version);
absl::StatusOr<v1::ListReferencesResponse> ListReferences(Sql& sql, const std::string& owner,
                                                          const v1::ListReferencesRequest& request);
absl::StatusOr<v1::Reference> DeleteReference(Transaction& transaction, const std::string& owner,
                                              const v1::DeleteReferenceRequest& request);

absl::StatusOr<v1::Reference> PublishReference(Transaction& transaction, const std::string& owner,
                                               const v1::PublishReferenceRequest& request);

}  // namespace lyceum::server
