#include "server/store/backup.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <boost/endian/arithmetic.hpp>

#include "lyceum/v1/admin.pb.h"
#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

// A migration that changes a table needs a new format, and a way to load this one.
constexpr std::string_view kFirstLine = "LYCEUM BACKUP 1\n";
constexpr const char* kEnd = "end";
constexpr size_t kMostColumns = 16;

struct Table {
  // `kinds` has a letter for each column: number, text, bytes, or optional text. The first columns
  // are `key`.
  Table(std::string_view table, std::string_view column_kinds, std::string_view key,
        int rows_at_once)
      : name(table),
        kinds(column_kinds),
        key_size(1 + std::ranges::count(key, ',')),
        has_counter(key == "id") {
    std::vector<std::string> places(kinds.size());
    for (size_t i = 0; i < kinds.size(); ++i)
      places[i] =
          kinds[i] == 'o' ? fmt::format("NULLIF(${}, '')", i + 1) : fmt::format("${}", i + 1);
    const std::string order = fmt::format("ORDER BY {} LIMIT {}", key, rows_at_once);
    first_page = fmt::format("SELECT * FROM {} {}", name, order);
    next_page = fmt::format("SELECT * FROM {} WHERE ({}) > ({}) {}", name, key,
                            fmt::join(places.begin(), places.begin() + key_size, ", "), order);
    // The server's own users and tokens are there already, and stay.
    insert = fmt::format("INSERT INTO {} VALUES ({}) ON CONFLICT DO NOTHING", name,
                         fmt::join(places, ", "));
  }

  std::string name;
  std::string_view kinds;
  size_t key_size;
  bool has_counter;
  std::string first_page, next_page, insert;
};

// A table comes after those that it refers to.
const std::vector<Table>& Tables() {
  static const std::vector<Table> tables = {{"users", "ttnnnb", "name", 1000},
                                            {"tokens", "tttb", "sha256", 1000},
                                            {"settings", "nb", "id", 1},
                                            {"daily_use", "ntnnn", "day, owner", 1000},
                                            {"tallies", "tnn", "owner", 1000},
                                            {"contents", "nttnnn", "id", 1000},
                                            {"chunks", "nnb", "content, start", 16},
                                            {"blobs", "ttn", "owner, sha256", 1000},
                                            {"blob_references", "nttnon", "id", 1000},
                                            {"jobs", "nttttnnnnnnnnnbb", "id", 200},
                                            {"job_requests", "nb", "job", 16},
                                            {"job_results", "nb", "job", 16},
                                            {"job_blobs", "ntt", "job, owner, sha256", 1000},
                                            {"tournaments", "nttnnbb", "id", 16},
                                            {"arena_games", "nnnbbb", "tournament, number", 200}};
  return tables;
}

// `Parameters` is a list in braces, so each length needs a call of its own.
template <size_t kCount = kMostColumns>
absl::StatusOr<Rows> RunWith(Sql& sql, const std::string& statement,
                             const std::vector<Parameter>& all, size_t count) {
  if constexpr (kCount > 1) {
    if (count < kCount) return RunWith<kCount - 1>(sql, statement, all, count);
  }
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return sql.Run(statement.c_str(), {all[kIndex]...});
  }(std::make_index_sequence<kCount>());
}

absl::Status Damaged() {
  return BadInput("INVALID_BACKUP", "the backup is damaged or cut short; nothing was restored");
}

absl::StatusOr<std::vector<Parameter>> ParametersOf(const v1::BackupRow& row, const Table& table) {
  const auto numbers = std::ranges::count(table.kinds, 'n');
  if (row.numbers_size() != numbers || row.texts_size() != std::ssize(table.kinds) - numbers)
    return Damaged();
  std::vector<Parameter> parameters;
  auto number = row.numbers().begin();
  auto text = row.texts().begin();
  for (const char kind : table.kinds) {
    if (kind == 'n') {
      parameters.emplace_back(*number++);
    } else {
      parameters.push_back(kind == 'b' ? Parameter(Bytes{*text++}) : Parameter(*text++));
    }
  }
  return parameters;
}

struct Frame {
  boost::endian::little_uint32_t size;
  boost::endian::little_uint32_t crc;
};

uint32_t CrcOf(const std::string& bytes) {
  return crc32_z(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

absl::Status WriteRecord(const v1::BackupRow& row, std::FILE* file) {
  const std::string bytes = row.SerializeAsString();
  const Frame frame{static_cast<uint32_t>(bytes.size()), CrcOf(bytes)};
  std::fwrite(&frame, sizeof frame, 1, file);
  std::fwrite(bytes.data(), 1, bytes.size(), file);
  return std::ferror(file) == 0 ? absl::OkStatus() : SystemError("cannot write the backup");
}

absl::StatusOr<v1::BackupRow> ReadRecord(std::FILE* file) {
  Frame frame{};
  if (std::fread(&frame, sizeof frame, 1, file) != 1 || frame.size > 4 * kMaxSourceBytes)
    return Damaged();
  // In pieces, since the length may be what is damaged.
  std::string bytes;
  while (bytes.size() < frame.size) {
    const size_t piece = std::min(kMebibyte, frame.size - bytes.size());
    bytes.resize(bytes.size() + piece);
    if (std::fread(&bytes[bytes.size() - piece], piece, 1, file) != 1) return Damaged();
  }
  v1::BackupRow row;
  if (CrcOf(bytes) != frame.crc || !row.ParseFromString(bytes)) return Damaged();
  return row;
}

absl::Status WriteTable(Sql& sql, const Table& table, std::FILE* file) {
  LYCEUM_ASSIGN_OR_RETURN(Rows rows, sql.Query(table.first_page.c_str()));
  for (v1::BackupRow record; !rows.empty();) {
    for (Row& row : rows) {
      if (row.cells.size() != table.kinds.size())
        return Error(absl::StatusCode::kInternal, "STORE_ERROR",
                     "a backup cannot hold all of " + table.name);
      record.Clear();
      record.set_table(table.name);
      for (size_t i = 0; i < row.cells.size(); ++i)
        table.kinds[i] == 'n' ? record.add_numbers(row.cells[i].number)
                              : record.add_texts(std::move(row.cells[i].text));
      LYCEUM_RETURN_IF_ERROR(WriteRecord(record, file));
    }
    LYCEUM_ASSIGN_OR_RETURN(const auto last, ParametersOf(record, table));
    LYCEUM_ASSIGN_OR_RETURN(rows, RunWith(sql, table.next_page, last, table.key_size));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteBackup(Backend& backend, std::FILE* file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session, backend.Connect());
  LYCEUM_RETURN_IF_ERROR(session->BeginReading());
  std::fwrite(kFirstLine.data(), 1, kFirstLine.size(), file);
  for (const Table& table : Tables()) LYCEUM_RETURN_IF_ERROR(WriteTable(*session, table, file));
  v1::BackupRow last;
  last.set_table(kEnd);
  return WriteRecord(last, file);
}

absl::Status CheckStoreIsEmpty(Sql& sql) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t has_data,
      sql.Number("SELECT EXISTS (SELECT 1 FROM jobs) OR EXISTS (SELECT 1 FROM contents) "
                 "OR EXISTS (SELECT 1 FROM blob_references WHERE sha256 IS NOT NULL) "
                 "OR EXISTS (SELECT 1 FROM tournaments) "
                 "OR EXISTS (SELECT 1 FROM tokens WHERE label <> '') "
                 "OR EXISTS (SELECT 1 FROM users WHERE name NOT IN ('admin', 'metrics'))"));
  if (has_data == 0) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition, "STORE_NOT_EMPTY",
               "this store has users, jobs, tournaments or files; restore to a server with a new "
               "data directory "
               "or database");
}

absl::Status LoadBackup(Transaction& transaction, const Backend& backend, std::FILE* file) {
  LYCEUM_RETURN_IF_ERROR(CheckStoreIsEmpty(transaction));
  std::string first_line(kFirstLine.size(), '\0');
  if (std::fread(first_line.data(), first_line.size(), 1, file) != 1 || first_line != kFirstLine)
    return BadInput("INVALID_BACKUP", "this is not a backup, or a newer Lyceum made it");
  LYCEUM_RETURN_IF_ERROR(
      transaction.Script("DELETE FROM settings; DELETE FROM daily_use; DELETE FROM tallies; DELETE "
                         "FROM blob_references"));
  while (true) {
    LYCEUM_ASSIGN_OR_RETURN(const v1::BackupRow row, ReadRecord(file));
    if (row.table() == kEnd) break;
    const auto table = std::ranges::find(Tables(), row.table(), &Table::name);
    if (table == Tables().end()) return Damaged();
    LYCEUM_ASSIGN_OR_RETURN(const auto cells, ParametersOf(row, *table));
    const absl::Status inserted = RunWith(transaction, table->insert, cells, cells.size()).status();
    if (!inserted.ok()) return ReasonOf(inserted) == "STORE_CONSTRAINT" ? Damaged() : inserted;
  }

  if (std::fgetc(file) != EOF) return Damaged();
  for (const Table& table : Tables()) {
    if (table.has_counter)
      LYCEUM_RETURN_IF_ERROR(transaction.Script(backend.CountOnScript(table.name)));
  }
  return absl::OkStatus();
}

}  // namespace lyceum::server
