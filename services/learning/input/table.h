// The cells of a file as text, before anything is known of what they mean.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/learning/data/matrix.h"

namespace lyceum::learning {

inline constexpr size_t kMaxColumns = 100'000;
inline constexpr size_t kMaxCells = size_t{1} << 28;

class CellColumn {
 public:
  // What the file or the user says that a column holds.
  enum class Declared : uint8_t { kNothing, kNumber, kDate, kCategory, kText, kIgnored };

  std::string name;
  Declared declared = Declared::kNothing;
  std::vector<std::string> declared_categories;

  void Add(std::string_view cell) {
    bytes_.append(cell);
    starts_.push_back(static_cast<uint32_t>(bytes_.size()));
  }
  std::string_view operator[](size_t row) const {
    return {bytes_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }
  size_t size() const { return starts_.size() - 1; }
  bool Has(char byte) const { return bytes_.find(byte) != std::string::npos; }
  bool is_empty() const { return bytes_.empty(); }
  // The same column without its cells.
  CellColumn Heading() const;

 private:
  std::string bytes_;
  std::vector<uint32_t> starts_ = {0};
};

struct Table {
  std::string file;
  char separator = ',';
  bool has_header = true;
  bool has_label_last = false;  // By the rules of its format.
  std::vector<CellColumn> columns;
  std::vector<uint32_t> lines;  // Of each row; for rows that were not in a text file, their number.
  // An IDX file's features. Its labels, if it has any, are the only column.
  std::optional<Matrix> numbers;
  std::vector<std::string> notes;

  size_t size() const { return lines.size(); }
  void KeepRows(std::span<const uint32_t> rows);
  void BlankOut(std::span<const std::string> words);

  // By its exact name, or else by one that differs only in case and blanks.
  absl::StatusOr<size_t> Find(std::string_view name) const;

  // "data.csv: message", and with a line "data.csv:12: message".
  absl::Status Error(const std::string& message, uint32_t line = 0) const;
  absl::Status CellError(size_t column, size_t row, std::string_view complaint) const;
  // Refuses a table of this size if it is beyond the limits. It may stop the context instead.
  absl::Status CheckSize(size_t rows, size_t width, Context& context) const;
};

}  // namespace lyceum::learning
