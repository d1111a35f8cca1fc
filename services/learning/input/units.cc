#include "services/learning/input/units.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "services/core/text.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

absl::StatusOr<std::string> UnitOf(const Table& table, size_t column) {
  constexpr size_t kCellsToLookAt = 200;
  constexpr size_t kLeastDifferent = 11;
  constexpr size_t kLongestUnit = 12;
  constexpr size_t kMostUnits = 4;  // More endings than this are those of codes.
  const CellColumn& cells = table.columns[column];
  std::map<std::string_view, std::vector<size_t>> rows_by_unit;
  std::set<std::string_view> different;
  size_t filled = 0;
  size_t numbers = 0;
  for (size_t row = 0; row < cells.size() && filled < kCellsToLookAt; ++row) {
    const std::string_view cell = cells[row];
    if (IsMissing(cell) || cell == "0") continue;
    ++filled;
    const std::string_view number = cell.substr(0, cell.find_last_of("0123456789") + 1);
    const std::string_view unit = Trimmed(cell.substr(number.size()));
    if (unit.size() > kLongestUnit ||
        (!ParseNumber(number, DecimalMark::kPoint) && !ParseNumber(number, DecimalMark::kComma)))
      continue;
    ++numbers;
    rows_by_unit[unit].push_back(row);
    if (different.size() < kLeastDifferent) different.insert(number);
  }
  if (10 * numbers < 9 * filled || different.size() < kLeastDifferent ||
      rows_by_unit.size() > kMostUnits)
    return "";
  const auto& [usual, rows] = *std::ranges::max_element(
      rows_by_unit, {}, [](const auto& each) { return each.second.size(); });
  for (const auto& [unit, other_rows] : rows_by_unit) {
    // A cell may leave out any unit but this one. Capitals are those of seats or rooms.
    const bool differs =
        unit != usual &&
        (unit == "%" || usual == "%" ||
         (!unit.empty() && !usual.empty() && std::ranges::any_of(usual, absl::ascii_islower)));
    if (!differs) continue;
    return table.CellError(
        column, other_rows.front(),
        fmt::format("has another unit than '{}'; write them alike, or give --column NAME=category",
                    Abbreviate(cells[rows.front()], 40)));
  }
  return 10 * rows.size() >= 9 * filled && Printable(usual) == usual ? std::string(usual) : "";
}

void RemoveUnit(std::string_view unit, CellColumn& cells) {
  if (unit.empty()) return;
  CellColumn bare = cells.Heading();
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::string_view cell = cells[row];
    const std::string_view rest =
        cell.ends_with(unit) ? Trimmed(cell.substr(0, cell.size() - unit.size())) : "";
    bare.Add(!rest.empty() && absl::ascii_isdigit(rest.back()) ? rest : cell);
  }
  cells = std::move(bare);
}

}  // namespace lyceum::learning
