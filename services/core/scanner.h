#pragma once

#include <string_view>

#include "services/core/source_text.h"

namespace lyceum {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The base of every tokenizer: a cursor over a source that passes over white space, line comments
// and byte order marks. A comment may hold any bytes.
class Scanner {
 public:
  Scanner(const SourceText& source, char comment_marker)
      : source_(source), rest_(source.bytes), comment_marker_(comment_marker) {}

  // Moves to the next token. False at the end of the source.
  bool SkipBlanks();

  char Peek() const { return rest_.front(); }
  void Skip() { rest_.remove_prefix(1); }

  // Takes one byte, and the following ones for as long as `continues` holds.
  template <typename Predicate>
  std::string_view TakeToken(Predicate continues) {
    size_t length = 1;
    while (length < rest_.size() && BlankLength(length) == 0 && rest_[length] != comment_marker_ &&
           continues(rest_[length])) {
      ++length;
    }
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return token;
  }

  Position position() const {
    return {&source_, static_cast<uint32_t>(source_.bytes.size() - rest_.size())};
  }

 private:
  size_t BlankLength(size_t offset) const {
    const char byte = rest_[offset];
    if ((byte & 0x80) != 0) return WideBlankLength(offset);
    return byte == ' ' || (byte >= '\t' && byte <= '\r') ? 1 : 0;
  }
  size_t WideBlankLength(size_t offset) const;

  const SourceText& source_;
  std::string_view rest_;
  char comment_marker_;
};

}  // namespace lyceum
