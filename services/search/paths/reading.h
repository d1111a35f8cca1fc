// What the readers of problems share.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "services/core/source_text.h"
#include "services/core/words.h"

namespace lyceum::search {

absl::Status BadProblem(const std::string& message);
absl::Status BadProblem(Position at, const std::string& message, std::string_view hint = "");

struct Line {
  std::string_view text;  // Without blanks at either end.
  Position at;
};

// Goes through the lines that are not blank.
class LineReader {
 public:
  explicit LineReader(const SourceText& source) : source_(source), rest_(source.bytes) {}

  // The text is empty at the end.
  Line Next();

 private:
  const SourceText& source_;
  std::string_view rest_;
};

// The parts between blanks, commas, semicolons, brackets and quotes.
std::vector<std::string_view> FieldsOf(std::string_view text);

template <typename Number>
std::optional<Number> NumberIn(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = error == std::errc() && end == text.data() + text.size();
  return is_whole ? std::optional(number) : std::nullopt;
}

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

// "3,14".
std::optional<Cell> CellIn(std::string_view text);
std::string NameOf(Cell cell);

}  // namespace lyceum::search
