#include "server/store/references.h"

#include <fmt/core.h>

#include "server/store/blobs.h"
#include "services/core/text.h"
#include "services/runtime/artifact.h"
#include "services/runtime/paging.h"

namespace lyceum::server {
namespace {

v1::Reference ToReference(const Row& row) {
  v1::Reference reference;
  reference.set_name(row.text(0));
  reference.set_version(row.number(1));
  reference.set_sha256(row.text(2));
  return reference;
}

}  // namespace

absl::StatusOr<v1::Reference> CreateReference(Transaction& transaction, const std::string& owner,
                                              const v1::CreateReferenceRequest& request) {
  LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_RETURN_IF_ERROR(Blobs::Size(transaction, owner, request.sha256()).status());
  absl::StatusOr<v1::Reference> newest = FindReference(transaction, owner, request.name(), 0);
  if (newest.ok() ? newest->sha256() == request.sha256() : !absl::IsNotFound(newest.status()))
    return newest;
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      transaction.Query("INSERT INTO blob_references (owner, name, version, sha256) "
                        "SELECT $1, $2, coalesce(max(version), 0) + 1, $3 FROM blob_references "
                        "WHERE owner = $1 AND name = $2 RETURNING name, version, sha256",
                        {owner, request.name(), request.sha256()}));
  return ToReference(rows.front());
}

absl::StatusOr<v1::Reference> FindReference(Sql& sql, const std::string& owner,
                                            const std::string& name, uint64_t version) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT name, version, sha256 FROM blob_references WHERE owner = $1 AND name = $2 "
                "AND $3 IN "
                "(0, version) AND sha256 IS NOT NULL ORDER BY version DESC LIMIT 1",
                {owner, name, version}));
  if (!rows.empty()) return ToReference(rows.front());
  return Error(absl::StatusCode::kNotFound, "REFERENCE_NOT_FOUND",
               fmt::format("you have {} stored as '{}'",
                           version == 0 ? "nothing" : fmt::format("no version {}", version),
                           Abbreviate(name, 200)));
}

absl::StatusOr<v1::ListReferencesResponse> ListReferences(
    Sql& sql, const std::string& owner, const v1::ListReferencesRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(
      Rows rows, sql.Query("SELECT name, version, sha256, id FROM blob_references WHERE "
                           "owner = $1 AND id >= $2 AND sha256 IS NOT NULL ORDER BY id LIMIT $3",
                           {owner, page.start, page.size + 1}));
  v1::ListReferencesResponse reply;
  if (rows.size() > page.size) {
    reply.set_next_page_token(std::to_string(rows.back().number(3)));
    rows.pop_back();
  }
  for (const Row& row : rows) *reply.add_references() = ToReference(row);
  return reply;
}

absl::StatusOr<v1::Reference> DeleteReference(Transaction& transaction, const std::string& owner,
                                              const v1::DeleteReferenceRequest& request) {
  if (request.version() == 0) return BadInput("INVALID_VERSION", "say which version to delete");
  LYCEUM_ASSIGN_OR_RETURN(v1::Reference deleted,
                          FindReference(transaction, owner, request.name(), request.version()));
  LYCEUM_RETURN_IF_ERROR(transaction.Execute(
      "UPDATE blob_references SET sha256 = NULL WHERE owner = $1 AND name = $2 AND version = $3",
      {owner, request.name(), request.version()}));
  return deleted;
}

}  // namespace lyceum::server
