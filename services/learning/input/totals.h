// Spreadsheets often end with a row of totals, which is no observation.
#pragma once

#include <string_view>

#include "services/learning/input/table.h"

namespace lyceum::learning {

// Such as "Total" or "Sum".
bool IsLabelOfTotals(std::string_view cell);

// Leaves a note if it does.
void DropRowOfTotals(Table& table);

}  // namespace lyceum::learning
