// How a delimited file is laid out, as judged from its first rows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "services/learning/input/records.h"

namespace lyceum::learning {

struct Layout {
  char separator = ',';  // A line feed if each line is one cell.
  size_t width = 0;
  uint32_t first_line = 0;  // Of the header, or else of the data. Rows above it are a title.
  bool has_title = false;
  std::vector<std::string> header;  // Empty if there is none.
  bool may_header_be_data = false;  // Only that its words are not found below speaks for it.
};

// What is known beforehand.
struct LayoutHints {
  std::vector<std::string> names;           // Folded. A row that has half of them is the header.
  bool may_be_bare_lines = false;           // A document on each line, whatever commas it has.
  absl::flat_hash_set<std::string> values;  // Folded. Words that are known to be data.
};

// Such as "label" or "class", folded.
bool IsUsualLabelName(std::string_view name);

Layout GuessLayout(std::string_view text, const LayoutHints& hints);

}  // namespace lyceum::learning
