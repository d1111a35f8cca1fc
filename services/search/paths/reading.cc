#include "services/search/paths/reading.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/diagnostics.h"
#include "services/core/errors.h"
#include "services/core/scanner.h"

namespace lyceum::search {
namespace {

constexpr std::string_view kReason = "INVALID_PROBLEM";

}  // namespace

absl::Status BadProblem(const std::string& message) { return BadInput(kReason, message); }

absl::Status BadProblem(Position at, const std::string& message, std::string_view hint) {
  Diagnostics diagnostics;
  diagnostics.Error(at, message, hint);
  return diagnostics.ToStatus(kReason);
}

Line LineReader::Next() {
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  while (!rest_.empty() && absl::ascii_isspace(rest_.front())) rest_.remove_prefix(1);
  const Position at{&source_, static_cast<uint32_t>(source_.bytes.size() - rest_.size())};
  std::string_view text(rest_.begin(),
                        std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }));
  rest_.remove_prefix(text.size());
  while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
  return {text, at};
}

std::vector<std::string_view> FieldsOf(std::string_view text) {
  // The last two bytes are a no-break space.
  constexpr std::string_view kSeparators = " \t,;()[]\"\xC2\xA0";
  std::vector<std::string_view> fields;
  for (size_t first = 0; (first = text.find_first_not_of(kSeparators, first)) != text.npos;) {
    fields.push_back(text.substr(first, text.find_first_of(kSeparators, first) - first));
    first += fields.back().size();
  }
  return fields;
}

std::optional<Cell> CellIn(std::string_view text) {
  const std::vector<std::string_view> fields = FieldsOf(text);
  if (fields.size() != 2) return std::nullopt;
  const std::optional<int> x = NumberIn<int>(fields[0]);
  const std::optional<int> y = NumberIn<int>(fields[1]);
  return x && y ? std::optional(Cell{*x, *y}) : std::nullopt;
}

std::string NameOf(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }

}  // namespace lyceum::search
