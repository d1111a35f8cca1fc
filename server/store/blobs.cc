#include "server/store/blobs.h"

#include <fmt/core.h>

#include "server/store/contents.h"
#include "services/core/files.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum::server {
namespace {

absl::Status CheckChunk(const v1::UploadChunkRequest& chunk) {
  const std::string& hash = chunk.sha256();
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos)
    return BadInput("INVALID_CHUNK", "sha256 must be 64 lower-case hex digits");
  if (chunk.size() > kMaxSourceBytes) return SourceTooLarge("the upload");
  if (chunk.offset() > chunk.size() || chunk.data().size() > chunk.size() - chunk.offset())
    return BadInput("INVALID_CHUNK", "the chunk ends beyond the blob's size");
  return absl::OkStatus();
}

absl::Status NoSuchBlob(const std::string& sha256) {
  return Error(absl::StatusCode::kNotFound, "BLOB_NOT_FOUND",
               fmt::format("you have no blob '{}'; upload it first", Abbreviate(sha256, 70)));
}

absl::StatusOr<Content> ContentOf(Sql& sql, const std::string& owner, const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT id, size FROM contents WHERE sha256 = $2 AND uploader = '' AND ("
                "EXISTS (SELECT 1 FROM blobs WHERE owner = $1 AND sha256 = $2) OR "
                "EXISTS (SELECT 1 FROM blob_references WHERE published = 1 AND sha256 = $2) OR "
                "EXISTS (SELECT 1 FROM job_blobs WHERE owner = $1 AND sha256 = $2))",
                {owner, sha256}));
  if (!rows.empty())
    return Content{rows.front().number(0), rows.front().number(1), rows.front().number(1)};
  return NoSuchBlob(sha256);
}

// Whether the owner has the blob, whose lifetime then starts anew.
absl::StatusOr<bool> Renew(Transaction& transaction, const std::string& owner,
                           const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t found,
      transaction.Number(
          "UPDATE blobs SET uploaded_at = $3 WHERE owner = $1 AND sha256 = $2 RETURNING 1",
          {owner, sha256, UnixMilliseconds()}));
  return found != 0;
}

absl::Status Grant(Transaction& transaction, const std::string& owner, const std::string& sha256,
                   uint64_t size) {
  LYCEUM_RETURN_IF_ERROR(
      AddToTally(transaction, owner, {.stored_bytes = static_cast<int64_t>(size)}));
  return transaction.Execute("INSERT INTO blobs VALUES ($1, $2, $3)",
                             {owner, sha256, UnixMilliseconds()});
}

absl::Status KeepBytes(Transaction& transaction, const std::string& sha256,
                       std::string_view bytes) {
  LYCEUM_ASSIGN_OR_RETURN(const auto kept,
                          Content::Find(transaction, sha256, Content::kNobody, bytes.size()));
  if (kept) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(Content content,
                          Content::Create(transaction, sha256, Content::kNobody, bytes.size()));
  return content.Append(transaction, bytes);
}

// Makes an upload that matches its hash the owner's blob.
absl::Status Publish(Transaction& transaction, const std::string& owner, const std::string& sha256,
                     const Content& draft) {
  const uint64_t size = draft.size;
  LYCEUM_ASSIGN_OR_RETURN(const auto kept,
                          Content::Find(transaction, sha256, Content::kNobody, size));
  if (kept) {
    LYCEUM_RETURN_IF_ERROR(Content::Remove(transaction, draft.id));
  } else {
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("UPDATE contents SET uploader = '' WHERE id = $1", {draft.id}));
    LYCEUM_RETURN_IF_ERROR(
        AddToTally(transaction, owner, {.stored_bytes = -static_cast<int64_t>(size)}));
  }
  LYCEUM_ASSIGN_OR_RETURN(const bool is_owned, Renew(transaction, owner, sha256));
  return is_owned ? absl::OkStatus() : Grant(transaction, owner, sha256, size);
}

}  // namespace

absl::StatusOr<v1::UploadChunkResponse> Blobs::Upload(const std::string& owner,
                                                      const v1::UploadChunkRequest& chunk) {
  LYCEUM_RETURN_IF_ERROR(CheckChunk(chunk));
  const bool is_whole =
      chunk.data().size() == chunk.size() && Sha256(chunk.data()) == chunk.sha256();
  LYCEUM_ASSIGN_OR_RETURN(
      v1::UploadChunkResponse reply,
      database_.WriteAndGet(
          [&](Transaction& transaction) -> absl::StatusOr<v1::UploadChunkResponse> {
            if (is_whole)
              LYCEUM_RETURN_IF_ERROR(Put(transaction, owner, chunk.sha256(), chunk.data()));
            return Append(transaction, owner, chunk);
          }));
  if (reply.complete() || reply.received() < chunk.size()) return reply;
  LYCEUM_RETURN_IF_ERROR(Complete(owner, chunk));
  reply.set_complete(true);
  return reply;
}

absl::StatusOr<v1::UploadChunkResponse> Blobs::Append(Transaction& transaction,
                                                      const std::string& owner,
                                                      const v1::UploadChunkRequest& chunk) const {
  v1::UploadChunkResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(const bool is_owned, Renew(transaction, owner, chunk.sha256()));
  if (is_owned) {
    LYCEUM_ASSIGN_OR_RETURN(const uint64_t size, Size(transaction, owner, chunk.sha256()));
    reply.set_received(size);
    reply.set_complete(true);
    return reply;
  }
  LYCEUM_ASSIGN_OR_RETURN(std::optional<Content> draft,
                          Content::Find(transaction, chunk.sha256(), owner, chunk.size()));
  if (!draft) {
    LYCEUM_RETURN_IF_ERROR(
        capacity_.Admit(transaction, owner, {.stored_bytes = static_cast<int64_t>(chunk.size())}));
    if (chunk.offset() > 0 || (chunk.data().empty() && chunk.size() > 0)) return reply;
    LYCEUM_ASSIGN_OR_RETURN(draft,
                            Content::Create(transaction, chunk.sha256(), owner, chunk.size()));
  }
  if (chunk.offset() == draft->received)
    LYCEUM_RETURN_IF_ERROR(draft->Append(transaction, chunk.data()));
  reply.set_received(draft->received);
  return reply;
}

// The hash is worked out between transactions, where it holds up nobody.
absl::Status Blobs::Complete(const std::string& owner, const v1::UploadChunkRequest& chunk) {
  LYCEUM_ASSIGN_OR_RETURN(const auto draft,
                          Content::Find(database_, chunk.sha256(), owner, chunk.size()));
  if (!draft) return CheckOwned(database_, owner, chunk.sha256());
  LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, draft->Read(database_, 0, draft->size));
  const bool matches = Sha256(bytes) == chunk.sha256();
  const Change change = [&](Transaction& transaction) -> absl::Status {
    LYCEUM_ASSIGN_OR_RETURN(const auto now,
                            Content::Find(transaction, chunk.sha256(), owner, chunk.size()));
    if (!now || now->id != draft->id) return CheckOwned(transaction, owner, chunk.sha256());
    return matches ? Publish(transaction, owner, chunk.sha256(), *now)
                   : Content::Remove(transaction, now->id);
  };
  LYCEUM_RETURN_IF_ERROR(database_.Write(change));
  if (matches) return absl::OkStatus();
  return BadInput("HASH_MISMATCH",
                  "the uploaded bytes do not have the stated SHA-256, and were dropped");
}

absl::Status Blobs::Put(Transaction& transaction, const std::string& owner,
                        const std::string& sha256, std::string_view bytes) const {
  LYCEUM_ASSIGN_OR_RETURN(const bool is_owned, Renew(transaction, owner, sha256));
  if (is_owned) return absl::OkStatus();
  LYCEUM_RETURN_IF_ERROR(capacity_.Admit(transaction, owner, {.stored_bytes = std::ssize(bytes)}));
  LYCEUM_RETURN_IF_ERROR(KeepBytes(transaction, sha256, bytes));
  return Grant(transaction, owner, sha256, bytes.size());
}

absl::Status Blobs::CheckOwned(Sql& sql, const std::string& owner, const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t found,
      sql.Number("SELECT 1 FROM blobs WHERE owner = $1 AND sha256 = $2", {owner, sha256}));
  return found != 0 ? absl::OkStatus() : NoSuchBlob(sha256);
}

absl::StatusOr<uint64_t> Blobs::Size(Sql& sql, const std::string& owner,
                                     const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(const Content content, ContentOf(sql, owner, sha256));
  return content.size;
}

absl::StatusOr<std::string> Blobs::Read(Sql& sql, const std::string& owner,
                                        const std::string& sha256, size_t max_bytes,
                                        uint64_t offset) {
  LYCEUM_ASSIGN_OR_RETURN(const Content content, ContentOf(sql, owner, sha256));
  return content.Read(sql, offset, max_bytes);
}

absl::Status Blobs::Release(Transaction& transaction, const std::string& owner,
                            const std::string& sha256) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t was_removed,
      transaction.Number(
          "DELETE FROM blobs WHERE owner = $1 AND sha256 = $2 "
          "AND NOT EXISTS (SELECT 1 FROM blob_references WHERE owner = $1 AND sha256 = $2) "
          "AND NOT EXISTS (SELECT 1 FROM job_blobs WHERE owner = $1 AND sha256 = $2) RETURNING 1",
          {owner, sha256}));
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows found,
      transaction.Query("SELECT id, size, EXISTS (SELECT 1 FROM blobs WHERE sha256 = $1) OR "
                        "EXISTS (SELECT 1 FROM job_blobs WHERE sha256 = $1) "
                        "FROM contents WHERE sha256 = $1 AND uploader = ''",
                        {sha256}));
  if (was_removed == 0 || found.empty()) return absl::OkStatus();
  const Row& content = found.front();
  LYCEUM_RETURN_IF_ERROR(
      AddToTally(transaction, owner, {.stored_bytes = -content.cells[1].number}));
  const bool is_needed = content.number(2) != 0;
  return is_needed ? absl::OkStatus() : Content::Remove(transaction, content.number(0));
}

absl::Status Blobs::Sweep(Transaction& transaction, std::chrono::system_clock::time_point cutoff) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows unused,
      transaction.Query("SELECT owner, sha256 FROM blobs b WHERE uploaded_at < $1 "
                        "AND NOT EXISTS (SELECT 1 FROM blob_references r WHERE r.owner = b.owner "
                        "AND r.sha256 = b.sha256) "
                        "AND NOT EXISTS (SELECT 1 FROM job_blobs j WHERE j.owner = b.owner AND "
                        "j.sha256 = b.sha256)",
                        {UnixMilliseconds(cutoff)}));
  for (const Row& blob : unused)
    LYCEUM_RETURN_IF_ERROR(Release(transaction, blob.text(0), blob.text(1)));
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows stale,
      transaction.Query(
          "SELECT id FROM contents c WHERE CASE WHEN uploader = '' "
          "THEN NOT EXISTS (SELECT 1 FROM blobs b WHERE b.sha256 = "
          "c.sha256) AND NOT EXISTS (SELECT 1 FROM job_blobs j WHERE j.sha256 = c.sha256) "
          "ELSE written_at < $1 END",
          {UnixMilliseconds(cutoff)}));
  for (const Row& content : stale)
    LYCEUM_RETURN_IF_ERROR(Content::Remove(transaction, content.number(0)));
  return absl::OkStatus();
}

absl::Status Blobs::ImportFiles(const std::filesystem::path& folder) {
  std::error_code error;
  if (database_.backend().is_shared() || !std::filesystem::exists(folder, error))
    return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows absent,
      database_.Query(
          "SELECT DISTINCT sha256 FROM blobs WHERE sha256 NOT IN (SELECT sha256 FROM contents)"));
  for (const Row& row : absent) {
    const std::string& sha256 = row.text(0);
    LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(folder / sha256, kMaxSourceBytes));
    const Change change = [&](Transaction& transaction) -> absl::Status {
      LYCEUM_ASSIGN_OR_RETURN(
          const Rows owners,
          transaction.Query("SELECT owner FROM blobs WHERE sha256 = $1", {sha256}));
      for (const Row& owner : owners)
        LYCEUM_RETURN_IF_ERROR(
            AddToTally(transaction, owner.text(0), {.stored_bytes = std::ssize(bytes)}));
      return KeepBytes(transaction, sha256, bytes);
    };
    LYCEUM_RETURN_IF_ERROR(database_.Write(change));
  }
  std::filesystem::remove_all(folder, error);
  return absl::OkStatus();
}

}  // namespace lyceum::server
