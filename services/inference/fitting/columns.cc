#include "services/inference/fitting/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "services/core/name_index.h"
#include "services/core/text.h"
#include "services/learning/input/categories.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/numbers.h"

namespace lyceum::inference {
namespace {

using learning::CategoryIndex;
using learning::Table;

// Empty if the values can be states.
std::string_view WhatElseItHolds(const std::vector<std::string>& values, size_t filled_rows) {
  constexpr size_t kAlwaysFew = 5;
  constexpr size_t kFew = 12;
  constexpr size_t kMostCodes = 32;
  if (values.size() <= kAlwaysFew) return "";
  size_t numbers = 0;
  bool has_fraction = false;
  for (const std::string& value : values) {
    std::optional<double> number = ParseNumber(value, learning::DecimalMark::kPoint);
    if (!number) number = ParseNumber(value, learning::DecimalMark::kComma);
    numbers += number.has_value();
    has_fraction |= number && *number != std::floor(*number);
  }
  const bool repeats_little =
      values.size() == filled_rows || (values.size() > kFew && 2 * values.size() > filled_rows);
  if (repeats_little && !has_fraction) return "identifiers or measurements";
  const bool is_numeric = 2 * numbers > values.size();
  if (repeats_little || (is_numeric && values.size() > (has_fraction ? kFew : kMostCodes)))
    return "measurements";
  return values.size() > kMaxStatesInColumn ? "identifiers or free text" : "";
}

}  // namespace

absl::StatusOr<std::vector<std::string>> StatesIn(Table& table, size_t column) {
  const learning::CellColumn& cells = table.columns[column];
  const std::string name = Abbreviate(cells.name, 60);
  std::vector<std::string> states;
  LYCEUM_RETURN_IF_ERROR(AddCategories(table, column, states));
  if (states.empty())
    return table.Error(fmt::format("column '{}' has no values; leave it out with --ignore", name));
  if (!cells.declared_categories.empty()) return states;
  size_t filled_rows = 0;
  for (size_t row = 0; row < cells.size() && filled_rows <= 2 * states.size(); ++row)
    filled_rows += !learning::IsMissing(cells[row]);
  const std::string_view held = WhatElseItHolds(states, filled_rows);
  if (held.empty()) return states;
  return table.Error(fmt::format(
      "column '{}' has {} different values in {} and looks like {}, but a variable has a few "
      "states; group the values, leave the column out with --ignore, or list them with --states",
      name, states.size(), Counted(table.size(), "row"), held));
}

absl::StatusOr<std::vector<Observations::State>> ReadStates(const Table& table, size_t column,
                                                            const Variable& variable) {
  if (variable.states.size() >= Observations::kGap) {
    return table.Error(
        fmt::format("'{}' has more than {} states", variable.name, Observations::kGap - 1));
  }
  const CategoryIndex index(variable.states);
  const NameIndex in_any_case(variable.states);
  std::vector<Observations::State> states(table.size());
  for (size_t row = 0; row < states.size(); ++row) {
    const std::string_view cell = table.columns[column][row];
    const int32_t found = index.Find(cell);
    if (found == CategoryIndex::kUnknown) {
      return table.CellError(column, row,
                             fmt::format("is not one of its states; {}", in_any_case.Hint(cell)));
    }
    states[row] = found >= 0 ? found : in_any_case.Find(cell).value_or(Observations::kGap);
  }
  return states;
}

absl::StatusOr<std::vector<uint32_t>> RowsByCount(const Table& table, size_t column,
                                                  Context& context) {
  learning::Notation notation;
  // Where commas separate the cells, one in a count can only mark thousands.
  if (table.separator != ',' || table.columns[column].Has('.')) {
    LYCEUM_ASSIGN_OR_RETURN(notation,
                            learning::Notations(table).Settled(column, /*is_date=*/false));
  }
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < table.size(); ++row) {
    const double count = notation.Parse(table.columns[column][row]).value_or(-1);
    if (count < 0 || count != std::floor(count) || count > learning::kMaxCells)
      return table.CellError(column, row, "is not a count of rows");
    const size_t total = rows.size() + static_cast<size_t>(count);
    LYCEUM_RETURN_IF_ERROR(table.CheckSize(total, table.columns.size(), context));
    if (context.stopped()) return absl::CancelledError();
    rows.resize(total, row);
  }
  return rows;
}

}  // namespace lyceum::inference
