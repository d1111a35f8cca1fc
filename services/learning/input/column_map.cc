#include <fmt/format.h>

#include "services/core/text.h"
#include "services/learning/input/column_index.h"
#include "services/learning/input/encoding.h"

namespace lyceum::learning {
namespace {

// The names that `count` columns without a header stand for; none if the count fits nothing.
std::vector<std::string> NamesByPosition(const Schema& schema, size_t count) {
  std::vector<std::string> names = schema.file_columns;
  if (names.size() != count) std::erase(names, schema.label.name);
  if (names.size() != count) {
    std::vector<std::string> used = schema.text_columns;
    for (const Column& feature : schema.features) used.push_back(feature.name);
    std::ranges::sort(used);
    std::erase_if(names,
                  [&](const std::string& name) { return !std::ranges::binary_search(used, name); });
  }
  return names.size() == count ? names : std::vector<std::string>();
}

// Adds the names that it cannot find to `absent`.
ColumnMap MapByName(const std::vector<std::string>& names, const Schema& schema,
                    std::vector<std::string>& absent) {
  const ColumnIndex index(names);
  const auto find = [&](const std::string& name) {
    const std::optional<size_t> found = index.Find(name);
    if (!found) absent.push_back(fmt::format("'{}'", Abbreviate(name, 60)));
    return found.value_or(0);
  };
  ColumnMap map{.label = index.Find(schema.label.name)};
  for (const Column& feature : schema.features) map.features.push_back(find(feature.name));
  for (const std::string& name : schema.text_columns) map.texts.push_back(find(name));
  return map;
}

absl::StatusOr<ColumnMap> MapByPosition(const Table& table, const Schema& schema) {
  const size_t count = table.numbers ? table.numbers->cols() : table.columns.size();
  std::vector<std::string> absent;
  ColumnMap map = MapByName(NamesByPosition(schema, count), schema, absent);
  const bool fits_idx = count == schema.features.size() && schema.text_columns.empty() &&
                        std::ranges::none_of(schema.features, &Column::is_category);
  if (!absent.empty() || (table.numbers && !fits_idx)) {
    return table.Error(
        fmt::format("it has no header and {}, but the model learnt from {}, label included",
                    Counted(count, "column"), schema.file_columns.size()));
  }
  if (table.numbers) map.label = table.columns.empty() ? std::nullopt : std::optional<size_t>(0);
  return map;
}

}  // namespace

absl::StatusOr<ColumnMap> MapColumns(const Table& table, const Schema& schema) {
  constexpr size_t kMostListed = 5;
  if (table.numbers) return MapByPosition(table, schema);
  const auto text = std::ranges::find(table.columns, "text", &CellColumn::name);
  const bool is_text_only = schema.features.empty() && schema.text_columns.size() == 1;
  if (!table.has_header && is_text_only && text != table.columns.end()) {
    const size_t index = text - table.columns.begin();
    return ColumnMap{.texts = {index}, .label = 1 - index};
  }
  if (!table.has_header) return MapByPosition(table, schema);
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &CellColumn::name);
  std::vector<std::string> absent;
  ColumnMap map = MapByName(names, schema, absent);
  if (absent.empty()) return map;
  const bool learnt_without_header = Contains(schema.file_columns, "column 2");
  if (learnt_without_header) return MapByPosition(table, schema);
  const size_t count = absent.size();
  absent.resize(std::min(count, kMostListed));
  return table.Error(fmt::format("it lacks {} that the model needs: {}{}", Counted(count, "column"),
                                 fmt::join(absent, ", "), count > kMostListed ? ", ..." : ""));
}

}  // namespace lyceum::learning
