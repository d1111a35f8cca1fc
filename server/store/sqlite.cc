#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "server/store/backend.h"
#include "services/core/files.h"

namespace lyceum::server {
namespace {

int Bind(sqlite3_stmt* statement, int index, const Parameter& parameter) {
  if (const auto* number = std::get_if<int64_t>(&parameter.value))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* text = std::get_if<std::string_view>(&parameter.value))
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), nullptr, SQLITE_UTF8);
  const std::string_view bytes = std::get<Bytes>(parameter.value).data;
  return sqlite3_bind_blob64(statement, index, bytes.empty() ? "" : bytes.data(), bytes.size(),
                             nullptr);
}

Row ReadRow(sqlite3_stmt* statement) {
  Row row{std::vector<Row::Cell>(sqlite3_column_count(statement))};
  for (int i = 0; i < std::ssize(row.cells); ++i) {
    if (sqlite3_column_type(statement, i) == SQLITE_INTEGER) {
      row.cells[i].number = sqlite3_column_int64(statement, i);
    } else if (const void* bytes = sqlite3_column_blob(statement, i)) {
      row.cells[i].text.assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, i));
    }
  }
  return row;
}

class SqliteSession final : public Session {
 public:
  explicit SqliteSession(sqlite3* connection) : connection_(connection, sqlite3_close) {}

  absl::StatusOr<Rows> Run(const char* text, Parameters parameters) override {
    Statement& prepared = statements_.try_emplace(text, nullptr, sqlite3_finalize).first->second;
    if (prepared == nullptr) {
      sqlite3_stmt* made = nullptr;
      if (sqlite3_prepare_v2(connection_.get(), text, -1, &made, nullptr) != SQLITE_OK)
        return LastError();
      prepared.reset(made);
    }
    sqlite3_stmt* const statement = prepared.get();
    const absl::Cleanup reset = [&] { sqlite3_reset(statement); };
    // To SQLite "$2" is a name, and names are numbered as they first appear.
    for (int index = 1; index <= sqlite3_bind_parameter_count(statement); ++index) {
      const int place = std::stoi(sqlite3_bind_parameter_name(statement, index) + 1) - 1;
      if (Bind(statement, index, parameters.begin()[place]) != SQLITE_OK) return LastError();
    }
    Rows rows;
    int result = 0;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) rows.push_back(ReadRow(statement));
    if (result != SQLITE_DONE) return LastError();
    return rows;
  }

  absl::Status Script(const std::string& statements) override {
    const int result =
        sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr);
    return result == SQLITE_OK ? absl::OkStatus() : LastError();
  }

  absl::Status BeginWriting() override { return Query("BEGIN IMMEDIATE").status(); }
  absl::Status BeginReading() override { return Script("BEGIN"); }
  absl::StatusOr<uint64_t> SchemaVersion() override { return Number("PRAGMA user_version"); }
  absl::Status SetSchemaVersion(uint64_t version) override {
    return Script(fmt::format("PRAGMA user_version = {}", version));
  }

  absl::Status LastError() const {
    if (sqlite3_errcode(connection_.get()) == SQLITE_FULL) return DiskFull();
    const bool is_misfit = sqlite3_errcode(connection_.get()) == SQLITE_CONSTRAINT;
    return Error(absl::StatusCode::kInternal, is_misfit ? "STORE_CONSTRAINT" : "STORE_ERROR",
                 fmt::format("the database failed: {}", sqlite3_errmsg(connection_.get())));
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  absl::flat_hash_map<const char*, Statement> statements_;
};

class Sqlite final : public Backend {
 public:
  explicit Sqlite(std::filesystem::path file) : file_(std::move(file)) {}

  Types types() const override { return {"INTEGER PRIMARY KEY AUTOINCREMENT", "BLOB"}; }
  bool is_shared() const override { return false; }

  absl::StatusOr<std::unique_ptr<Session>> Connect() override {
    // SQLite would make it readable by everyone. Closing a file that it has open would drop its
    // locks.
    std::error_code ignored;
    if (!std::filesystem::exists(file_, ignored))
      LYCEUM_RETURN_IF_ERROR(FileDescriptor::Open(file_, O_RDWR | O_CREAT).status());
    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(file_.c_str(), &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    auto session = std::make_unique<SqliteSession>(connection);
    if (result != SQLITE_OK) return session->LastError();
    LYCEUM_RETURN_IF_ERROR(session->Script(
        "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = "
        "16000000"));
    return session;
  }

  uint64_t FreeBytes() const override {
    std::error_code ignored;  // The figure is then the largest.
    return std::filesystem::space(file_, ignored).available;
  }

 private:
  std::filesystem::path file_;
};

}  // namespace

std::unique_ptr<Backend> SqliteBackend(std::filesystem::path file) {
  return std::make_unique<Sqlite>(std::move(file));
}

}  // namespace lyceum::server
