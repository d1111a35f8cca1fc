#include "services/core/scanner.h"

#include <algorithm>

namespace lyceum {

bool Scanner::SkipBlanks() {
  while (!rest_.empty()) {
    const size_t length = Peek() == comment_marker_
                              ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                              : BlankLength(0);
    if (length == 0) return true;
    rest_.remove_prefix(length);
  }
  return false;
}

size_t Scanner::WideBlankLength(size_t offset) const {
  // Text pasted from a web page or a PDF is often indented with no-break spaces.
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  for (const std::string_view blank : {kByteOrderMark, kNoBreakSpace}) {
    if (rest_.substr(offset).starts_with(blank)) return blank.size();
  }
  return 0;
}

}  // namespace lyceum
