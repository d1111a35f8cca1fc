#include "services/learning/input/formats.h"

#include <fmt/core.h>

#include "absl/container/flat_hash_set.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {
namespace {

// A title or a comment may hold any bytes.
absl::Status CheckEncoding(const Table& table) {
  constexpr std::string_view kComplaint = "is not UTF-8; save the file as UTF-8";
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const CellColumn& cells = table.columns[column];
    if (!IsUtf8(cells.name))
      return table.Error(fmt::format("the name '{}' {}", Abbreviate(cells.name, 60), kComplaint));
    for (size_t row = 0; row < cells.size(); ++row) {
      if (!IsUtf8(cells[row])) return table.CellError(column, row, kComplaint);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNames(Table& table) {
  absl::flat_hash_set<std::string> seen;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    std::string& name = table.columns[i].name;
    name = name.empty() ? fmt::format("column {}", i + 1) : Abbreviate(name, kMaxTokenBytes);
    if (!seen.insert(name).second)
      return table.Error(fmt::format("two columns are named '{}'", Abbreviate(name, 60)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Table> ReadTable(const SourceText& source, const SourceText* labels,
                                const LayoutHints& hints, Context& context) {
  constexpr size_t kBytesToLookAt = 100;
  Table table{.file = source.name};
  std::string_view text = source.bytes;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (IsIdx(source.bytes)) {
    LYCEUM_RETURN_IF_ERROR(ReadIdx(source, labels, table, context));
  } else if (labels != nullptr) {
    return table.Error("only IDX data has its labels in a second file; name a column with --label");
  } else if (text.substr(0, kBytesToLookAt).find('\0') != std::string_view::npos) {
    return table.Error("this is not CSV, TSV, ARFF or IDX; save a spreadsheet as CSV in UTF-8");
  } else if (IsArff(text)) {
    LYCEUM_RETURN_IF_ERROR(ReadArff(text, table, context));
  } else {
    LYCEUM_RETURN_IF_ERROR(ReadDelimited(text, hints, table, context));
  }
  if (!table.numbers && !context.stopped() && !IsUtf8(text))
    LYCEUM_RETURN_IF_ERROR(CheckEncoding(table));
  LYCEUM_RETURN_IF_ERROR(CheckNames(table));
  return table;
}

}  // namespace lyceum::learning
