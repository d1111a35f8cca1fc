#include "server/store/references.h"

#include <fmt/core.h>

#include "server/store/blobs.h"
#include "services/core/text.h"
#include "services/runtime/artifact.h"
#include "services/runtime/paging.h"

namespace lyceum::server {
namespace {

v1::Reference ToReference(const Database::Row& row) {
  v1::Reference reference;
  reference.set_name(row.text(0));
  reference.set_version(row.number(1));
  reference.set_sha256(row.text(2));
  return reference;
}

}  // namespace

absl::StatusOr<v1::Reference> References::Create(const std::string& owner,
                                                 const v1::CreateReferenceRequest& request) {
  const std::string& name = request.name();
  LYCEUM_RETURN_IF_ERROR(CheckStoredName(name));
  const std::lock_guard lock(mutex_);
  absl::StatusOr<v1::Reference> newest = Find(owner, name, 0);
  if (newest.ok() && newest->sha256() == request.sha256()) return newest;
  LYCEUM_ASSIGN_OR_RETURN(
      const auto rows,
      database_.Query("INSERT INTO blob_references (owner, name, version, sha256) "
                      "SELECT owner, ?2, (SELECT coalesce(max(version), 0) + 1 FROM "
                      "blob_references WHERE owner = ?1 AND name = ?2), sha256 "
                      "FROM blobs WHERE owner = ?1 AND sha256 = ?3 RETURNING name, version, sha256",
                      {owner, name, request.sha256()}));
  if (rows.empty()) return Blobs::NotFound(request.sha256());
  return ToReference(rows.front());
}

absl::StatusOr<v1::Reference> References::Get(const std::string& owner,
                                              const v1::GetReferenceRequest& request) {
  return Find(owner, request.name(), request.version());
}

absl::StatusOr<v1::ListReferencesResponse> References::List(
    const std::string& owner, const v1::ListReferencesRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(
      auto rows, database_.Query("SELECT name, version, sha256, id FROM blob_references WHERE "
                                 "owner = ? AND id >= ? AND sha256 IS NOT NULL ORDER BY id LIMIT ?",
                                 {owner, static_cast<int64_t>(page.start),
                                  static_cast<int64_t>(page.size + 1)}));
  v1::ListReferencesResponse reply;
  if (rows.size() > page.size) {
    reply.set_next_page_token(std::to_string(rows.back().number(3)));
    rows.pop_back();
  }
  for (const Database::Row& row : rows) *reply.add_references() = ToReference(row);
  return reply;
}

absl::StatusOr<v1::Reference> References::Delete(const std::string& owner,
                                                 const v1::DeleteReferenceRequest& request) {
  if (request.version() == 0) return BadInput("INVALID_VERSION", "say which version to delete");
  const std::lock_guard lock(mutex_);
  LYCEUM_ASSIGN_OR_RETURN(v1::Reference deleted, Find(owner, request.name(), request.version()));
  LYCEUM_RETURN_IF_ERROR(database_.Execute(
      "UPDATE blob_references SET sha256 = NULL WHERE owner = ? AND name = ? AND version = ?",
      {owner, request.name(), static_cast<int64_t>(request.version())}));
  return deleted;
}

absl::StatusOr<v1::Reference> References::Find(const std::string& owner, const std::string& name,
                                               uint64_t version) {
  LYCEUM_ASSIGN_OR_RETURN(
      const auto rows,
      database_.Query(
          "SELECT name, version, sha256 FROM blob_references WHERE owner = ? AND name = ? AND ? IN "
          "(0, version) AND sha256 IS NOT NULL ORDER BY version DESC LIMIT 1",
          {owner, name, static_cast<int64_t>(version)}));
  if (!rows.empty()) return ToReference(rows.front());
  return Error(absl::StatusCode::kNotFound, "REFERENCE_NOT_FOUND",
               fmt::format("you have {} stored as '{}'",
                           version == 0 ? "nothing" : fmt::format("no version {}", version),
                           Abbreviate(name, 200)));
}

}  // namespace lyceum::server
