#include "services/learning/input/totals.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "services/core/jagged_array.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

bool IsLabelOfTotals(std::string_view cell) {
  constexpr std::array<std::string_view, 5> kNames = {"total", "totals", "grand total", "sum",
                                                      "total:"};
  return Contains(kNames, Folded(cell));
}

void DropRowOfTotals(Table& table) {
  if (table.size() < 2 || table.numbers) return;
  const CellColumn& first = table.columns.front();
  const uint32_t last = table.size() - 1;
  const auto others = std::views::iota(0U, last);
  if (!IsLabelOfTotals(first[last]) ||
      std::ranges::any_of(others, [&](uint32_t row) { return first[row] == first[last]; })) {
    return;
  }
  table.notes.push_back(fmt::format("left out: line {}, which has totals", table.lines[last]));
  table.KeepRows(std::vector(others.begin(), others.end()));
}

}  // namespace lyceum::learning
