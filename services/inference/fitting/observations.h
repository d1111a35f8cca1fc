#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "services/core/context.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// Rows of states of a network's variables.
struct Observations {
  using State = uint16_t;
  static constexpr State kGap = std::numeric_limits<State>::max();

  std::vector<std::vector<State>> columns;  // For each variable. A hidden one has only gaps.
  std::vector<uint32_t> lines;              // Where each row is in its file.

  size_t size() const { return lines.size(); }
  size_t GapsIn(VariableId variable) const;
  size_t GapCount() const;
};

// For each table, how many rows fall in each of its cells. A row with a gap among a table's
// variables does not count for that table.
std::vector<Factor> CountFamilies(const Network& network, const Observations& observations,
                                  Context& context);

// Calls `visit` with each row of a conditional table, or of its counts.
template <typename Table, typename Visit>
void ForEachRow(Table& table, Visit visit) {
  const size_t width = table.sizes.back();
  for (size_t start = 0; start < table.values.size(); start += width) {
    visit(std::span(table.values).subspan(start, width));
  }
}

}  // namespace lyceum::inference
