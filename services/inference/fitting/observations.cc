#include "services/inference/fitting/observations.h"

#include <algorithm>

namespace lyceum::inference {

size_t Observations::GapsIn(VariableId variable) const {
  return std::ranges::count(columns[variable], kGap);
}

size_t Observations::GapCount() const {
  size_t gaps = 0;
  for (const VariableId variable : IdsBelow<VariableId>(columns.size())) gaps += GapsIn(variable);
  return gaps;
}

std::vector<Factor> CountFamilies(const Network& network, const Observations& observations,
                                  Context& context) {
  constexpr uint32_t kNoCell = std::numeric_limits<uint32_t>::max();
  std::vector<Factor> counts = network.tables;
  std::vector<uint32_t> cells;
  for (Factor& table : counts) {
    std::ranges::fill(table.values, 0);
    if (context.ShouldStop(observations.size() * table.variables.size())) break;
    cells.assign(observations.size(), 0);
    for (const VariableId variable : table.variables) {
      const uint32_t size = network.StateCount(variable);
      const std::vector<Observations::State>& states = observations.columns[variable];
      for (size_t row = 0; row < cells.size(); ++row) {
        const bool has_gap = cells[row] == kNoCell || states[row] == Observations::kGap;
        cells[row] = has_gap ? kNoCell : cells[row] * size + states[row];
      }
    }
    for (const uint32_t cell : cells) {
      if (cell != kNoCell) ++table.values[cell];
    }
  }
  return counts;
}

}  // namespace lyceum::inference
