#include "services/core/csv.h"

#include <fmt/core.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"

namespace lyceum {
namespace {

bool IsFormula(std::string_view text) {
  double number = 0;
  return text.size() > 1 && text.find_first_of("=+-@") == text.find_first_not_of(' ') &&
         !absl::SimpleAtod(std::string(text), &number);
}

}  // namespace

std::string CsvCell(std::string_view text) {
  std::string cell = fmt::format("{}{}", IsFormula(text) ? "'" : "", text);
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}));
}

std::string_view WithoutFormulaGuard(std::string_view cell) {
  return cell.starts_with('\'') && IsFormula(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace lyceum
