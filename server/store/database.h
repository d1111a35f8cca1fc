#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

#include "services/core/errors.h"

struct sqlite3;

namespace lyceum::server {

// The server's SQLite file, at the newest version of its schema. Safe for several threads.
class Database {
 public:
  using Value = std::variant<int64_t, std::string>;  // NULL reads as 0.

  struct Row {
    std::vector<Value> values;

    const std::string& text(size_t column) const { return std::get<std::string>(values[column]); }
    uint64_t number(size_t column) const {
      return static_cast<uint64_t>(std::get<int64_t>(values[column]));
    }
  };

  // Creates or upgrades the file. Refuses one that a newer Lyceum wrote.
  static absl::StatusOr<std::unique_ptr<Database>> Open(const std::filesystem::path& file);

  explicit Database(sqlite3* connection);

  // One statement, whose `?` take the parameters. It is on disk when this returns.
  absl::StatusOr<std::vector<Row>> Query(const char* sql,
                                         std::initializer_list<Value> parameters = {});
  absl::Status Execute(const char* sql, std::initializer_list<Value> parameters = {}) {
    return Query(sql, parameters).status();
  }

 private:
  absl::Status Migrate();
  absl::Status RunScript(const std::string& sql);
  absl::Status LastError() const;

  std::mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace lyceum::server
