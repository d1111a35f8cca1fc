#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <boost/endian/conversion.hpp>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "server/store/backend.h"

namespace lyceum::server {
namespace {

// From PostgreSQL's catalog, where they never change.
constexpr Oid kBoolean = 16, kBytea = 17, kBigint = 20, kInteger = 23, kText = 25;
constexpr int kBinary = 1;

using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

// Parameters in the binary form that libpq takes.
struct Arguments {
  Arguments(Parameters parameters) : formats(parameters.size(), kBinary) {
    numbers.reserve(parameters.size());
    for (const Parameter& parameter : parameters) {
      if (const auto* number = std::get_if<int64_t>(&parameter.value)) {
        numbers.push_back(boost::endian::native_to_big(*number));
        Add(kBigint, {reinterpret_cast<const char*>(&numbers.back()), sizeof(int64_t)});
      } else if (const auto* text = std::get_if<std::string_view>(&parameter.value)) {
        Add(kText, *text);
      } else {
        Add(kBytea, std::get<Bytes>(parameter.value).data);
      }
    }
  }

  void Add(Oid type, std::string_view bytes) {
    types.push_back(type);
    values.push_back(bytes.empty() ? "" : bytes.data());
    lengths.push_back(static_cast<int>(bytes.size()));
  }

  std::vector<int64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

Row::Cell CellOf(const PGresult* result, int row, int column) {
  if (PQgetisnull(result, row, column) != 0) return {};
  const char* const value = PQgetvalue(result, row, column);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(value);
  switch (PQftype(result, column)) {
    case kBoolean:
      return {*bytes};
    case kInteger:
      return {boost::endian::load_big_s32(bytes)};
    case kBigint:
      return {boost::endian::load_big_s64(bytes)};
    default:
      return {.text = std::string(value, PQgetlength(result, row, column))};
  }
}

class PostgresSession final : public SharedSession {
 public:
  explicit PostgresSession(PGconn* connection) : connection_(connection, PQfinish) {
    PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
  }

  absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) override {
    const Arguments arguments(parameters);
    const int count = static_cast<int>(parameters.size());
    if (!names_.contains(statement)) {
      const std::string name = std::to_string(names_.size());
      LYCEUM_RETURN_IF_ERROR(StatusOf(
          {PQprepare(connection_.get(), name.c_str(), statement, count, arguments.types.data()),
           PQclear}));
      names_[statement] = name;
    }
    const Result result(
        PQexecPrepared(connection_.get(), names_[statement].c_str(), count, arguments.values.data(),
                       arguments.lengths.data(), arguments.formats.data(), kBinary),
        PQclear);
    LYCEUM_RETURN_IF_ERROR(StatusOf(result));
    Rows rows(PQntuples(result.get()));
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < PQnfields(result.get()); ++column)
        rows[row].cells.push_back(CellOf(result.get(), row, column));
    }
    return rows;
  }

  absl::Status Script(const std::string& statements) override {
    return StatusOf({PQexec(connection_.get(), statements.c_str()), PQclear});
  }

  // Locks with two keys are apart from those with one, which are the leases.
  absl::Status BeginWriting() override {
    return Script("BEGIN; SELECT pg_advisory_xact_lock(1, 1)");
  }

  absl::Status BeginReading() override {
    return Script(
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "
        "SET LOCAL idle_in_transaction_session_timeout = '10min'");
  }

  absl::Status Broadcast(const std::string& news) override {
    return Query("SELECT pg_notify('lyceum', $1)", {news}).status();
  }

  bool is_broken() const override { return PQstatus(connection_.get()) != CONNECTION_OK; }

  absl::StatusOr<uint64_t> SchemaVersion() override {
    LYCEUM_RETURN_IF_ERROR(
        Script("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL)"));
    return Number("SELECT max(version) FROM schema_version");
  }
  absl::Status SetSchemaVersion(uint64_t version) override {
    return Query("INSERT INTO schema_version VALUES ($1)", {version}).status();
  }

  absl::StatusOr<bool> TryLock(uint64_t key) override {
    LYCEUM_ASSIGN_OR_RETURN(const uint64_t got, Number("SELECT pg_try_advisory_lock($1)", {key}));
    return got != 0;
  }
  absl::Status Unlock(uint64_t key) override {
    return Query("SELECT pg_advisory_unlock($1)", {key}).status();
  }

  absl::StatusOr<std::vector<std::string>> Listen() override {
    constexpr int kMomentMilliseconds = 100;
    pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
    if (is_listening_) poll(&socket, 1, kMomentMilliseconds);
    // Any statement also reads what has arrived.
    LYCEUM_RETURN_IF_ERROR(Script(std::exchange(is_listening_, true) ? "" : "LISTEN lyceum"));
    std::vector<std::string> news;
    while (PGnotify* const notice = PQnotifies(connection_.get())) {
      news.emplace_back(notice->extra);
      PQfreemem(notice);
    }
    return news;
  }

  absl::Status StatusOf(const Result& result) const {
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_EMPTY_QUERY)
      return absl::OkStatus();
    const char* const field = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    const std::string_view state = field == nullptr ? "" : field;
    if (state == "53100") return DiskFull();
    if (state == "22021") return BadInput("INVALID_NAME", "a name cannot hold a zero byte");
    const std::string why(absl::StripAsciiWhitespace(PQerrorMessage(connection_.get())));
    if (is_broken() || state.starts_with("57"))
      return Error(absl::StatusCode::kUnavailable, "STORE_UNAVAILABLE",
                   fmt::format("the database cannot be reached: {}", why));
    const bool is_misfit = state.starts_with("23");
    return Error(absl::StatusCode::kInternal, is_misfit ? "STORE_CONSTRAINT" : "STORE_ERROR",
                 fmt::format("the database failed: {}", why));
  }

 private:
  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
  absl::flat_hash_map<const char*, std::string> names_;
  bool is_listening_ = false;
};

class Postgres final : public Backend {
 public:
  Postgres(std::string address, double silence_seconds)
      : address_(std::move(address)),
        silence_milliseconds_(std::to_string(static_cast<int64_t>(1000 * silence_seconds))) {}

  Types types() const override {
    return {"BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY", "BYTEA"};
  }
  bool is_shared() const override { return true; }
  std::string CountOnScript(std::string_view table) const override {
    return fmt::format("SELECT setval(pg_get_serial_sequence('{0}', 'id'), max(id)) FROM {0}",
                       table);
  }

  absl::StatusOr<std::unique_ptr<Session>> Connect() override {
    // The address comes last, and so may overrule the others. They bound the wait for a lost host.
    const auto keys = std::to_array<const char*>(
        {"connect_timeout", "tcp_user_timeout", "keepalives_idle", "keepalives_interval",
         "client_encoding", "application_name", "dbname", nullptr});
    const auto values = std::to_array<const char*>(
        {"5", "10000", "5", "2", "UTF8", "lyceumd", address_.c_str(), nullptr});
    auto session = std::make_unique<PostgresSession>(
        PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
    if (session->is_broken()) return session->StatusOf({nullptr, PQclear});
    // A server that freezes must not keep its leases, or the lock on writing.
    LYCEUM_RETURN_IF_ERROR(session->Script(
        fmt::format("SET idle_session_timeout = {0}; SET idle_in_transaction_session_timeout = {0};"
                    "SET default_transaction_isolation = 'read committed'",
                    silence_milliseconds_)));
    return session;
  }

 private:
  std::string address_;
  std::string silence_milliseconds_;
};

}  // namespace

std::unique_ptr<Backend> PostgresBackend(std::string address, double silence_seconds) {
  return std::make_unique<Postgres>(std::move(address), silence_seconds);
}

}  // namespace lyceum::server
