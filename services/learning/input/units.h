// Columns whose numbers are typed with a unit, such as "39.1 mm".
#pragma once

#include <string>
#include <string_view>

#include "services/learning/input/table.h"

namespace lyceum::learning {

// What follows the number in nearly every cell. Empty if nothing does, and for a few different
// values, such as "20s" and "30s", which are as likely names.
// Refuses a column with several, such as "310 g" and "2.5 kg", or "77%" and "0.38".
absl::StatusOr<std::string> UnitOf(const Table& table, size_t column);

// Any other unit stays, so that the cell is refused as no number.
void RemoveUnit(std::string_view unit, CellColumn& cells);

}  // namespace lyceum::learning
