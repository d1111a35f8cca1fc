// The way between the store and the messages of an operation, which never opens the store itself.
#pragma once

#include <string>

#include "server/store/blobs.h"
#include "server/store/references.h"
#include "services/runtime/messages.h"

namespace lyceum::server {

class Artifacts {
 public:
  Artifacts(Blobs& blobs, References& references) : blobs_(blobs), references_(references) {}

  // The size of all the request's sources, or more. It does not wait for the database.
  uint64_t SourceBytes(Message& request) const;

  // Turns each name among the sources into a hash, and checks that each hash is the owner's. After
  // that, a hash may be looked up in a cache that all users share.
  absl::Status Resolve(const std::string& owner, Message& request);
  // Puts the bytes in place of each hash.
  absl::Status FillIn(const std::string& owner, Message& request);
  // Reads a blob, or enough of it to show that it is larger than `memory_bytes`.
  BlobReader ReaderFor(const std::string& owner, uint64_t memory_bytes);

  // Moves the data of the reply's `Artifact`, if it has one, into the store.
  absl::Status Commit(const std::string& owner, Message& reply);

 private:
  Blobs& blobs_;
  References& references_;
};

}  // namespace lyceum::server
