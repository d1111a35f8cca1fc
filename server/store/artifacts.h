// The way between the store and the messages of an operation, which never opens the store itself.
#pragma once

#include <string>
#include <vector>

#include "server/store/blobs.h"
#include "services/runtime/messages.h"

namespace lyceum::server {

// Turns each name among the request's sources into a hash, and checks that each hash is the
// owner's. After that, a hash may be looked up in a cache that all users share.
absl::Status ResolveSources(Sql& sql, const std::string& owner, Message& request);

// Puts the bytes in place of each hash.
absl::Status FillInSources(Sql& sql, const std::string& owner, Message& request);

// Moves the data of a reply's artifact into the store, and names it if it asks for that.
absl::Status CommitArtifact(Transaction& transaction, const Blobs& blobs, const std::string& owner,
                            v1::Artifact& artifact);

// Those sources of a request that ask for the newest version of a name. With them, a call that adds
// to a model notices that another has done so first. The request must outlive this.
class NewestSources {
 public:
  explicit NewestSources(Message& request);

  // As `ResolveSources`. Each time, it looks these names up afresh.
  absl::Status Resolve(Sql& sql, const std::string& owner);
  // ABORTED if `name` is one of them, and has moved on since.
  absl::Status CheckUnchanged(Sql& sql, const std::string& owner, const std::string& name) const;

 private:
  struct Use {
    v1::Source* source;
    v1::StoredName stored;
    std::string sha256;
  };

  Message& request_;
  std::vector<Use> uses_;
};

}  // namespace lyceum::server
