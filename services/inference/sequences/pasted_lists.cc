#include "services/inference/sequences/pasted_lists.h"

#include <algorithm>

namespace lyceum::sequences {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

// Takes one item from the front. Either kind of quotes becomes the double one.
void MoveItem(std::string_view& rest, std::string_view ends, std::string& lines) {
  const bool opens_quote = rest[0] == '"' || rest[0] == '\'';
  const size_t closing = opens_quote ? rest.find(rest[0], 1) : std::string_view::npos;
  if (closing != std::string_view::npos) {
    lines.append(1, '"').append(rest.substr(1, closing - 1)).append(1, '"');
    rest.remove_prefix(closing + 1);
    return;
  }
  const std::string_view item = rest.substr(0, rest.find_first_of(ends));
  lines.append(item);
  rest.remove_prefix(item.size());
}

}  // namespace

std::optional<std::string> ListsAsLines(std::string_view file) {
  if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
  if (file.find_first_not_of(kBlanks) != file.find('[')) return std::nullopt;
  const bool has_commas = file.find(',') != std::string_view::npos;
  std::string lines;
  size_t depth = 0;
  bool is_in_line = false;
  while (!file.empty()) {
    const char next = file[0];
    if (next == '[' || next == ']') {
      if (next == ']' && depth == 0) return std::nullopt;
      depth = next == '[' ? depth + 1 : depth - 1;
      if (is_in_line) lines += '\n';
      is_in_line = false;
    } else if (next == ',') {
      if (is_in_line) lines += '\t';
    } else if (kBlanks.find(next) == std::string_view::npos) {
      if (depth == 0) return std::nullopt;
      if (is_in_line && lines.back() != '\t') lines += '\t';
      is_in_line = true;
      MoveItem(file, has_commas ? "[],\r\n" : "[] \t\r\n", lines);
      continue;
    }
    file.remove_prefix(1);
  }
  return depth == 0 ? std::optional(std::move(lines)) : std::nullopt;
}

void DropArrows(std::vector<std::string_view>& fields) {
  if (fields.size() < 3) return;
  const std::string_view arrow = fields[1];
  if (arrow != "->" && arrow != "-->" && arrow != "=>" && arrow != "→") return;
  for (size_t i = 0; i < fields.size(); ++i) {
    if ((fields[i] == arrow) != (i % 2 == 1)) return;
  }
  std::erase(fields, arrow);
}

bool IsPieceOfList(std::string_view field) {
  const auto count = [&](std::string_view bytes) {
    return std::ranges::count_if(field, [&](char c) { return bytes.find(c) != bytes.npos; });
  };
  return field.find("->") != std::string_view::npos ||
         (field.size() > 1 && count("([{") != count(")]}"));
}

}  // namespace lyceum::sequences
