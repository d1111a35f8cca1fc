#pragma once

#include <string>

#include "absl/strings/str_replace.h"

namespace lyceum {

// Safe between tags, and in a quoted attribute.
inline std::string HtmlEscaped(const std::string& text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

}  // namespace lyceum
