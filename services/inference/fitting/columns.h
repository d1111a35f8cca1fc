// From one column of a table to a variable's states.
#pragma once

#include <string>
#include <vector>

#include "services/inference/fitting/observations.h"
#include "services/learning/input/table.h"

namespace lyceum::inference {

inline constexpr size_t kMaxStatesInColumn = 256;

// Those that the file declares, or else those that occur. Refuses a column of measurements or
// identifiers.
absl::StatusOr<std::vector<std::string>> StatesIn(learning::Table& table, size_t column);

// A state that is named like a mark of a missing value, such as NA, stays a state.
absl::StatusOr<std::vector<Observations::State>> ReadStates(const learning::Table& table,
                                                            size_t column,
                                                            const Variable& variable);

// Each row's number, as often as the column says that it occurred.
absl::StatusOr<std::vector<uint32_t>> RowsByCount(const learning::Table& table, size_t column,
                                                  Context& context);

}  // namespace lyceum::inference
