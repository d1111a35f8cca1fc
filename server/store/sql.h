// Statements are written once, in what SQLite and PostgreSQL have in common, with $1, $2 and so on
// for parameters. Each must be a string that lives as long as the program: it is prepared once.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::server {

// Text must be UTF-8. Anything else is this.
struct Bytes {
  std::string_view data;
};

class Parameter {
 public:
  // NOLINTBEGIN(google-explicit-constructor): they are written as lists of plain values.
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  Parameter(Number number) : value(static_cast<int64_t>(number)) {}
  Parameter(const std::string& text) : value(std::string_view(text)) {}
  Parameter(const char* text) : value(std::string_view(text)) {}
  Parameter(Bytes bytes) : value(bytes) {}
  // NOLINTEND(google-explicit-constructor)

  std::variant<int64_t, std::string_view, Bytes> value;
};

using Parameters = std::initializer_list<Parameter>;

// NULL reads as zero, or as no text. A sum must be cast to BIGINT.
struct Row {
  struct Cell {
    int64_t number = 0;
    std::string text;
  };

  std::vector<Cell> cells;

  uint64_t number(size_t column) const { return static_cast<uint64_t>(cells[column].number); }
  const std::string& text(size_t column) const { return cells[column].text; }
};

using Rows = std::vector<Row>;

class Sql {
 public:
  virtual ~Sql() = default;

  virtual absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) = 0;

  absl::StatusOr<Rows> Query(const char* statement, Parameters parameters = {}) {
    return Run(statement, parameters);
  }
  // The first cell, or zero if there is no row.
  absl::StatusOr<uint64_t> Number(const char* statement, Parameters parameters = {}) {
    LYCEUM_ASSIGN_OR_RETURN(const Rows rows, Run(statement, parameters));
    return rows.empty() ? 0 : rows.front().number(0);
  }
};

// Only one is open at a time, among all servers that share the store. So what it has read stays
// true until it ends.
class Transaction : public Sql {
 public:
  absl::Status Execute(const char* statement, Parameters parameters = {}) {
    return Run(statement, parameters).status();
  }
  // Several statements without parameters, whose text need not last.
  virtual absl::Status Script(const std::string& statements) = 0;
  // Tells the subscribers of every server, once the transaction is committed. It is short text.
  virtual void Announce(std::string news) = 0;
};

// All of it is done or, if it returns an error, none. It must not wait for another change.
using Change = std::function<absl::Status(Transaction&)>;

inline int64_t UnixMilliseconds(
    std::chrono::system_clock::time_point time = std::chrono::system_clock::now()) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time.time_since_epoch()).count();
}

inline absl::Status DiskFull() {
  return Error(absl::StatusCode::kResourceExhausted, "DISK_FULL", "the server's disk is full");
}

// Whether an error is the request's, and not a failure of the store, after which a change must end.
inline bool IsRefusal(const absl::Status& status) {
  return !absl::IsInternal(status) && !absl::IsUnavailable(status) &&
         ReasonOf(status) != "DISK_FULL";
}

}  // namespace lyceum::server
