#pragma once

#include <string>
#include <string_view>

namespace lyceum {

// Printable text as a cell of a CSV file. A spreadsheet would run one that looks like a formula, so
// that gets an apostrophe before it.
std::string CsvCell(std::string_view text);

// Undoes that apostrophe.
std::string_view WithoutFormulaGuard(std::string_view cell);

}  // namespace lyceum
