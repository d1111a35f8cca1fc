#include "server/store/references.h"

#include <fmt/core.h>

#include "server/store/blobs.h"
#include "services/core/model_kinds.h"
#include "services/core/text.h"
#include "services/runtime/artifact.h"
#include "services/runtime/paging.h"

#define LYCEUM_REFERENCE "name, version, sha256, published, owner, id"

namespace lyceum::server {
namespace {

v1::Reference ToReference(const Row& row, const std::string& reader) {
  v1::Reference reference;
  reference.set_name(row.text(0));
  reference.set_version(row.number(1));
  reference.set_sha256(row.text(2));
  reference.set_published(row.number(3) != 0);
  if (row.text(4) != reader) reference.set_publisher(row.text(4));
  return reference;
}

absl::StatusOr<v1::Reference> FindOwn(Sql& sql, const std::string& owner, const std::string& name,
                                      uint64_t version) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT " LYCEUM_REFERENCE " FROM blob_references WHERE owner = $1 AND name = $2 "
                "AND $3 IN (0, version) AND sha256 IS NOT NULL ORDER BY version DESC LIMIT 1",
                {owner, name, version}));
  if (!rows.empty()) return ToReference(rows.front(), owner);
  return Error(absl::StatusCode::kNotFound, "REFERENCE_NOT_FOUND",
               fmt::format("you have {} stored as '{}'",
                           version == 0 ? "nothing" : fmt::format("no version {}", version),
                           Abbreviate(name, 200)));
}

absl::StatusOr<ModelKind> KindOf(Sql& sql, const std::string& owner, const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string start,
                          Blobs::Read(sql, owner, sha256, kBytesToTellKind));
  return KindOfModel(start);
}

}  // namespace

absl::StatusOr<v1::Reference> CreateReference(Transaction& transaction, const std::string& owner,
                                              const v1::CreateReferenceRequest& request) {
  LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_RETURN_IF_ERROR(Blobs::CheckOwned(transaction, owner, request.sha256()));
  absl::StatusOr<v1::Reference> newest = FindOwn(transaction, owner, request.name(), 0);
  if (newest.ok() ? newest->sha256() == request.sha256() : !absl::IsNotFound(newest.status()))
    return newest;
  if (newest.ok()) {
    LYCEUM_ASSIGN_OR_RETURN(const ModelKind present, KindOf(transaction, owner, newest->sha256()));
    LYCEUM_ASSIGN_OR_RETURN(const ModelKind coming, KindOf(transaction, owner, request.sha256()));
    LYCEUM_RETURN_IF_ERROR(CheckSameKind(request.name(), present, coming));
  }
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      transaction.Query("INSERT INTO blob_references (owner, name, version, sha256) "
                        "SELECT $1, $2, coalesce(max(version), 0) + 1, $3 FROM blob_references "
                        "WHERE owner = $1 AND name = $2 RETURNING " LYCEUM_REFERENCE,
                        {owner, request.name(), request.sha256()}));
  return ToReference(rows.front(), owner);
}

absl::StatusOr<v1::Reference> FindReference(Sql& sql, const std::string& owner,
                                            const std::string& name, uint64_t version) {
  absl::StatusOr<v1::Reference> own = FindOwn(sql, owner, name, version);
  if (!absl::IsNotFound(own.status())) return own;
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT " LYCEUM_REFERENCE
                " FROM blob_references WHERE published = 1 AND name = $2 "
                "AND $3 IN (0, version) AND NOT EXISTS (SELECT 1 FROM blob_references WHERE "
                "owner = $1 AND name = $2 AND sha256 IS NOT NULL) ORDER BY version DESC LIMIT 1",
                {owner, name, version}));
  if (rows.empty()) return own;
  return ToReference(rows.front(), owner);
}

absl::StatusOr<v1::ListReferencesResponse> ListReferences(
    Sql& sql, const std::string& owner, const v1::ListReferencesRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(
      Rows rows, sql.Query("SELECT " LYCEUM_REFERENCE " FROM blob_references "
                           "WHERE owner = $1 AND id >= $2 AND sha256 IS NOT NULL UNION ALL "
                           "SELECT " LYCEUM_REFERENCE " FROM blob_references "
                           "WHERE published = 1 AND id >= $2 AND owner <> $1 ORDER BY id LIMIT $3",
                           {owner, page.start, page.size + 1}));
  v1::ListReferencesResponse reply;
  if (rows.size() > page.size) {
    reply.set_next_page_token(std::to_string(rows.back().number(5)));
    rows.pop_back();
  }
  for (const Row& row : rows) *reply.add_references() = ToReference(row, owner);
  return reply;
}

absl::StatusOr<v1::Reference> DeleteReference(Transaction& transaction, const std::string& owner,
                                              const v1::DeleteReferenceRequest& request) {
  if (request.version() == 0) return BadInput("INVALID_VERSION", "say which version to delete");
  LYCEUM_ASSIGN_OR_RETURN(v1::Reference deleted,
                          FindOwn(transaction, owner, request.name(), request.version()));
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("UPDATE blob_references SET sha256 = NULL, published = 0 "
                          "WHERE owner = $1 AND name = $2 AND version = $3",
                          {owner, request.name(), request.version()}));
  return deleted;
}

absl::StatusOr<v1::Reference> PublishReference(Transaction& transaction, const std::string& owner,
                                               const v1::PublishReferenceRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(v1::Reference reference,
                          FindOwn(transaction, owner, request.name(), request.version()));
  reference.set_published(!request.withdraw());
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rivals,
      transaction.Query("SELECT owner FROM blob_references "
                        "WHERE published = 1 AND name = $2 AND owner <> $1 LIMIT 1",
                        {owner, request.name()}));
  if (reference.published() && !rivals.empty()) {
    return Error(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                 fmt::format("{} has published '{}'; choose another name", rivals.front().text(0),
                             request.name()));
  }
  LYCEUM_RETURN_IF_ERROR(transaction.Execute(
      "UPDATE blob_references SET published = $4 "
      "WHERE owner = $1 AND name = $2 AND $3 IN (0, version) AND sha256 IS NOT NULL",
      {owner, request.name(), request.withdraw() ? request.version() : reference.version(),
       reference.published()}));
  return reference;
}

}  // namespace lyceum::server
