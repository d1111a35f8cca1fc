#pragma once

#include <string>

#include "lyceum/v1/artifacts.pb.h"
#include "server/store/database.h"

namespace lyceum::server {

// Each owner's versioned names for blobs. A blob is kept for as long as it has one.
class References {
 public:
  explicit References(Database& database) : database_(database) {}

  absl::StatusOr<v1::Reference> Create(const std::string& owner,
                                       const v1::CreateReferenceRequest& request);
  absl::StatusOr<v1::Reference> Get(const std::string& owner,
                                    const v1::GetReferenceRequest& request);
  absl::StatusOr<v1::ListReferencesResponse> List(const std::string& owner,
                                                  const v1::ListReferencesRequest& request);
  absl::StatusOr<v1::Reference> Delete(const std::string& owner,
                                       const v1::DeleteReferenceRequest& request);

  // Version zero is the newest.
  absl::StatusOr<v1::Reference> Find(const std::string& owner, const std::string& name,
                                     uint64_t version);

 private:
  Database& database_;
  std::mutex mutex_;  // Held from looking a name up until it has been changed.
};

}  // namespace lyceum::server
