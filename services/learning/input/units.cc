#include "services/learning/input/units.h"

#include <map>
#include <set>

#include "services/core/text.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

std::string UnitOf(const CellColumn& cells) {
  constexpr size_t kCellsToLookAt = 200;
  constexpr size_t kLeastDifferent = 11;
  constexpr size_t kLongestUnit = 12;
  std::map<std::string_view, size_t> counts;
  std::set<std::string_view> different;
  size_t filled = 0;
  for (size_t row = 0; row < cells.size() && filled < kCellsToLookAt; ++row) {
    const std::string_view cell = cells[row];
    if (IsMissing(cell)) continue;
    ++filled;
    if (absl::ascii_isdigit(cell.back())) continue;
    const std::string_view number = cell.substr(0, cell.find_last_of("0123456789") + 1);
    if (!ParseNumber(number, DecimalMark::kPoint) && !ParseNumber(number, DecimalMark::kComma))
      continue;
    ++counts[Trimmed(cell.substr(number.size()))];
    different.insert(number);
  }
  for (const auto& [unit, count] : counts) {
    const bool is_usual = 10 * count >= 9 * filled && different.size() >= kLeastDifferent;
    if (is_usual && unit.size() <= kLongestUnit && Printable(unit) == unit)
      return std::string(unit);
  }
  return "";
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
