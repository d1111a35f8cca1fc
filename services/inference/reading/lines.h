// For formats in which, unlike in those of `Scanner`, the ends of lines mean something.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "services/core/scanner.h"
#include "services/core/words.h"

namespace lyceum::reading {

// A cursor over the lines of a source, which must outlive it. LF, CRLF and CR each end a line.
class Lines {
 public:
  explicit Lines(const SourceText& source) : source_(&source), rest_(source.bytes) {
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }

  // False at the end.
  bool Next() {
    if (rest_.empty()) return false;
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
    line_ = rest_.substr(0, end);
    rest_.remove_prefix(end);
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++number_;
    return true;
  }

  std::string_view line() const { return line_; }
  // "file:12"
  std::string Place() const { return fmt::format("{}:{}", source_->name, number_); }

 private:
  const SourceText* source_;
  std::string_view rest_;
  std::string_view line_;
  size_t number_ = 0;
};

}  // namespace lyceum::reading
