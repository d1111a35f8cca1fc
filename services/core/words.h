// Words as people type them.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "services/core/text.h"

namespace lyceum {

// Without white space at either end, or the no-break spaces that come with text from a web page.
inline std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  while (!text.empty() && (absl::ascii_isspace(text.front()) || text.starts_with(kNoBreakSpace)))
    text.remove_prefix(absl::ascii_isspace(text.front()) ? 1 : kNoBreakSpace.size());
  while (!text.empty() && (absl::ascii_isspace(text.back()) || text.ends_with(kNoBreakSpace)))
    text.remove_suffix(absl::ascii_isspace(text.back()) ? 1 : kNoBreakSpace.size());
  return text;
}

inline bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

// For a message.
inline std::string Quoted(std::string_view text) {
  return fmt::format("'{}'", Abbreviate(text, 40));
}

}  // namespace lyceum
