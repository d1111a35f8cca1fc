#include "server/store/contents.h"

#include "server/store/tallies.h"
#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

absl::Status Count(Transaction& transaction, const std::string& uploader, int64_t bytes) {
  LYCEUM_RETURN_IF_ERROR(AddToTally(transaction, kWholeStore, {.stored_bytes = bytes}));
  if (uploader == Content::kNobody) return absl::OkStatus();
  return AddToTally(transaction, uploader, {.stored_bytes = bytes});
}

}  // namespace

absl::StatusOr<std::optional<Content>> Content::Find(Sql& sql, const std::string& sha256,
                                                     const std::string& uploader, uint64_t size) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(
          "SELECT id, received FROM contents WHERE sha256 = $1 AND uploader = $2 AND size = $3",
          {sha256, uploader, size}));
  if (rows.empty()) return std::nullopt;
  return Content{rows.front().number(0), size, rows.front().number(1)};
}

absl::StatusOr<Content> Content::Create(Transaction& transaction, const std::string& sha256,
                                        const std::string& uploader, uint64_t size) {
  LYCEUM_RETURN_IF_ERROR(Count(transaction, uploader, static_cast<int64_t>(size)));
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t id,
      transaction.Number("INSERT INTO contents (sha256, uploader, size, received, written_at) "
                         "VALUES ($1, $2, $3, 0, $4) RETURNING id",
                         {sha256, uploader, size, UnixMilliseconds()}));
  return Content{id, size, 0};
}

absl::Status Content::Remove(Transaction& transaction, uint64_t id) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows removed,
      transaction.Query("DELETE FROM contents WHERE id = $1 RETURNING uploader, size", {id}));
  if (removed.empty()) return absl::OkStatus();
  return Count(transaction, removed.front().text(0), -removed.front().cells[1].number);
}

absl::Status Content::Append(Transaction& transaction, std::string_view bytes) {
  for (size_t done = 0; done < bytes.size(); done += kMebibyte) {
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("INSERT INTO chunks VALUES ($1, $2, $3)",
                            {id, received + done, Bytes{bytes.substr(done, kMebibyte)}}));
  }
  received += bytes.size();
  return transaction.Execute("UPDATE contents SET received = $2, written_at = $3 WHERE id = $1",
                             {id, received, UnixMilliseconds()});
}

// A chunk at a time, so that other readers get their turns.
absl::StatusOr<std::string> Content::Read(Sql& sql, uint64_t offset, size_t max_bytes) const {
  const size_t wanted = std::min<uint64_t>(max_bytes, received - std::min(offset, received));
  std::string bytes;
  bytes.reserve(wanted);
  while (bytes.size() < wanted) {
    const uint64_t next = offset + bytes.size();
    LYCEUM_ASSIGN_OR_RETURN(
        const Rows chunk,
        sql.Query("SELECT start, data FROM chunks WHERE content = $1 AND start <= $2 "
                  "ORDER BY start DESC LIMIT 1",
                  {id, next}));
    if (chunk.empty() || chunk.front().number(0) + chunk.front().text(1).size() <= next)
      return Error(absl::StatusCode::kNotFound, "BLOB_NOT_FOUND", "the blob has been removed");
    bytes.append(chunk.front().text(1), next - chunk.front().number(0), wanted - bytes.size());
  }
  return bytes;
}

}  // namespace lyceum::server
