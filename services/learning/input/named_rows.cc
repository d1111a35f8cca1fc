#include "services/learning/input/named_rows.h"

#include <fmt/core.h>

#include "services/learning/input/column_index.h"

namespace lyceum::learning {

absl::StatusOr<Table> TableOfNamedRows(std::span<const NamedRow> rows, const Schema& schema,
                                       Context& context) {
  const std::vector<std::string>& names = schema.file_columns;
  Table table{.file = "rows", .columns = std::vector<CellColumn>(names.size())};
  LYCEUM_RETURN_IF_ERROR(table.CheckSize(rows.size(), names.size(), context));
  for (size_t i = 0; i < names.size(); ++i) table.columns[i].name = names[i];
  const ColumnIndex index(names);
  for (const NamedRow& row : rows) {
    if (context.ShouldStop(names.size())) break;
    table.lines.push_back(table.size() + 1);
    for (const auto& [name, cell] : row) {
      const std::optional<size_t> found = index.Find(name);
      if (!found) return table.Find(name).status();
      CellColumn& column = table.columns[*found];
      if (column.size() == table.size())
        return table.Error(fmt::format("'{}' is given twice", column.name), table.size());
      column.Add(Trimmed(cell));
    }
    for (CellColumn& column : table.columns) {
      if (column.size() < table.size()) column.Add("");
    }
  }
  return table;
}

}  // namespace lyceum::learning
