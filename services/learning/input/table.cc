#include "services/learning/input/table.h"

#include <fmt/core.h>

#include "services/core/jagged_array.h"
#include "services/core/options.h"
#include "services/core/text.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

CellColumn CellColumn::Heading() const {
  CellColumn heading;
  heading.name = name;
  heading.declared = declared;
  heading.declared_categories = declared_categories;
  return heading;
}

void Table::KeepRows(std::span<const uint32_t> rows) {
  for (CellColumn& column : columns) {
    CellColumn kept = column.Heading();
    for (const uint32_t row : rows) kept.Add(column[row]);
    column = std::move(kept);
  }
  for (size_t i = 0; i < rows.size(); ++i) lines[i] = lines[rows[i]];
  lines.resize(rows.size());
}

void Table::BlankOut(std::span<const std::string> words) {
  if (words.empty()) return;
  for (CellColumn& column : columns) {
    CellColumn cleaned = column.Heading();
    for (size_t row = 0; row < size(); ++row)
      cleaned.Add(Contains(words, column[row]) ? "" : column[row]);
    column = std::move(cleaned);
  }
}

absl::StatusOr<size_t> Table::Find(std::string_view name) const {
  constexpr size_t kMostListed = 30;
  std::vector<std::string_view> names(columns.size());
  std::ranges::transform(columns, names.begin(), &CellColumn::name);
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, Folded(name), Folded);
  if (found != names.end()) return found - names.begin();
  names.resize(std::min(names.size(), kMostListed));
  return Within(file, UnknownName("column", name, names));
}

absl::Status Table::Error(const std::string& message, uint32_t line) const {
  return BadInput("INVALID_DATA", line == 0 ? fmt::format("{}: {}", file, message)
                                            : fmt::format("{}:{}: {}", file, line, message));
}

absl::Status Table::CellError(size_t column, size_t row, std::string_view complaint) const {
  return Error(fmt::format("'{}' in column '{}' {}", Abbreviate(columns[column][row], 40),
                           Abbreviate(columns[column].name, 60), complaint),
               lines[row]);
}

absl::Status Table::CheckSize(size_t rows, size_t width, Context& context) const {
  constexpr size_t kBytesPerCell = 16;
  constexpr size_t kBytesPerRow = 32;
  if (width > kMaxColumns) return Error(fmt::format("it has more than {} columns", kMaxColumns));
  if (rows * width > kMaxCells) return Error(fmt::format("it has more than {} cells", kMaxCells));
  context.FitsInMemory(rows * (width * kBytesPerCell + kBytesPerRow));
  return absl::OkStatus();
}

}  // namespace lyceum::learning
