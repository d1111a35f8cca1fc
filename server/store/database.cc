#include "server/store/database.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <array>

#include "services/core/files.h"

namespace lyceum::server {
namespace {

// Entry i takes a file from version i to version i + 1. A released entry never changes.
constexpr std::array kMigrations = {R"sql(
  CREATE TABLE tokens (
    sha256 TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    role INTEGER NOT NULL,
    label TEXT NOT NULL,
    UNIQUE (owner, label));
  CREATE TABLE blobs (
    owner TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    uploaded_at INTEGER NOT NULL,
    PRIMARY KEY (owner, sha256));
  CREATE INDEX blobs_by_hash ON blobs (sha256);
  -- A deleted version keeps its row, without a hash, so that its number is not given out again.
  CREATE TABLE blob_references (
    id INTEGER PRIMARY KEY,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    sha256 TEXT,
    UNIQUE (owner, name, version));
  CREATE INDEX blob_references_by_hash ON blob_references (owner, sha256);
)sql"};

Database::Row ReadRow(sqlite3_stmt* statement) {
  Database::Row row;
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    if (sqlite3_column_type(statement, i) == SQLITE_TEXT) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, i));
      row.values.emplace_back(
          std::string(text, static_cast<size_t>(sqlite3_column_bytes(statement, i))));
    } else {
      row.values.emplace_back(int64_t{sqlite3_column_int64(statement, i)});
    }
  }
  return row;
}

}  // namespace

Database::Database(sqlite3* connection) : connection_(connection, sqlite3_close) {}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(const std::filesystem::path& file) {
  // SQLite would make it readable by everyone.
  LYCEUM_RETURN_IF_ERROR(FileDescriptor::Open(file, O_RDWR | O_CREAT).status());
  sqlite3* connection = nullptr;
  const int result = sqlite3_open(file.c_str(), &connection);
  auto database = std::make_unique<Database>(connection);
  if (result != SQLITE_OK) return database->LastError();
  LYCEUM_RETURN_IF_ERROR(database->Migrate());
  return database;
}

absl::Status Database::Migrate() {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Row> found, Query("PRAGMA user_version"));
  const uint64_t version = found.front().number(0);
  if (version > kMigrations.size()) {
    return Error(absl::StatusCode::kFailedPrecondition, "STORE_TOO_NEW",
                 fmt::format("the data directory has format {}, but this Lyceum reads up to {}",
                             version, kMigrations.size()));
  }
  LYCEUM_RETURN_IF_ERROR(RunScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"));
  for (size_t i = version; i < kMigrations.size(); ++i) {
    LYCEUM_RETURN_IF_ERROR(RunScript(
        fmt::format("BEGIN; {} PRAGMA user_version = {}; COMMIT", kMigrations[i], i + 1)));
  }
  return absl::OkStatus();
}

absl::Status Database::RunScript(const std::string& sql) {
  const int result = sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr);
  return result == SQLITE_OK ? absl::OkStatus() : LastError();
}

absl::StatusOr<std::vector<Database::Row>> Database::Query(
    const char* sql, std::initializer_list<Value> parameters) {
  const std::lock_guard lock(mutex_);
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
    return LastError();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int index = 0;
  for (const Value& value : parameters) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text(statement, ++index, text->data(), static_cast<int>(text->size()), nullptr);
    } else {
      sqlite3_bind_int64(statement, ++index, std::get<int64_t>(value));
    }
  }
  std::vector<Row> rows;
  int result = 0;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) rows.push_back(ReadRow(statement));
  if (result != SQLITE_DONE) return LastError();
  return rows;
}

absl::Status Database::LastError() const {
  return Error(absl::StatusCode::kInternal, "STORE_ERROR",
               fmt::format("the database failed: {}", sqlite3_errmsg(connection_.get())));
}

}  // namespace lyceum::server
