#include "services/games/go/sgf.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "services/core/diagnostics.h"

namespace lyceum::games::go {
namespace {

// Each bounds the memory that a file can ask for.
constexpr size_t kMaxValues = 1'000'000;
constexpr size_t kMaxGames = 10'000;

// In these character sets, a character's second byte may be that of a backslash.
bool DeclaresDoubleBytes(std::string_view text) {
  const size_t property = text.find("CA[");
  if (property == std::string_view::npos) return false;
  const std::string name = absl::AsciiStrToLower(std::string(text.substr(property + 3, 5)));
  return std::ranges::any_of(std::array{"shift", "sjis", "cp932", "gb", "big5"},
                             [&](const char* start) { return name.starts_with(start); });
}

class Reader {
 public:
  Reader(const SourceText& source, bool (*wanted)(std::string_view))
      : source_(source),
        text_(source.bytes),
        wanted_(wanted),
        has_double_bytes_(DeclaresDoubleBytes(text_)) {}

  absl::StatusOr<std::vector<SgfLine>> Collection() {
    std::vector<SgfLine> games;
    while ((next_ = text_.find('(', next_)) != std::string_view::npos) {
      const lyceum::Position start = Here();
      ++next_;
      if (!SkipBlanks() || text_[next_] != ';') continue;
      if (games.size() == kMaxGames) return SgfError(start, "a file may hold 10,000 games at most");
      LYCEUM_RETURN_IF_ERROR(Game(start, games.emplace_back()));
    }
    if (games.empty())
      return SgfError({&source_}, "expected an SGF game", "one is like (;SZ[9];B[ee];W[cc])");
    return games;
  }

 private:
  lyceum::Position Here() const { return {&source_, static_cast<uint32_t>(next_)}; }

  // Text that had to be UTF-8 on its way has a question mark for the first byte.
  bool IsAtEscape() const {
    const char before = text_[next_ - 1];
    const bool is_second_byte =
        has_double_bytes_ && (!absl::ascii_isascii(before) || before == '?');
    return text_[next_] == '\\' && !is_second_byte;
  }

  bool SkipBlanks() {
    while (next_ < text_.size() && absl::ascii_isspace(text_[next_])) ++next_;
    return next_ < text_.size();
  }

  // The main line takes the first variation everywhere, so it ends at the first ')'.
  absl::Status Game(lyceum::Position start, SgfLine& line) {
    bool is_main = true;
    for (size_t depth = 1; depth > 0;) {
      if (!SkipBlanks()) return SgfError(start, "this game is never closed", "add ')' at its end");
      const char sign = text_[next_];
      if (absl::ascii_isalpha(sign)) {
        LYCEUM_RETURN_IF_ERROR(Property(is_main ? &line : nullptr));
        continue;
      }
      if (sign != '(' && sign != ')' && sign != ';')
        return SgfError(Here(), "expected a property, ';', '(' or ')'");
      ++next_;
      if (sign == '(') ++depth;
      if (sign == ')') --depth;
      is_main = is_main && sign != ')';
    }
    return absl::OkStatus();
  }

  absl::Status Property(SgfLine* line) {
    const lyceum::Position start = Here();
    std::string name;
    // Before FF[4], small letters could pad a name, as in AddBlack.
    for (; next_ < text_.size() && absl::ascii_isalpha(text_[next_]); ++next_) {
      if (absl::ascii_isupper(text_[next_])) name += text_[next_];
    }
    if (name.empty()) return SgfError(start, "a property's name is in capitals, like B[ee]");
    if (!SkipBlanks() || text_[next_] != '[')
      return SgfError(start, "expected a value in brackets after this name");
    const bool is_kept = line != nullptr && wanted_(name);
    while (SkipBlanks() && text_[next_] == '[') {
      const lyceum::Position at = Here();
      for (++next_; next_ < text_.size() && text_[next_] != ']';) next_ += IsAtEscape() ? 2 : 1;
      if (next_ >= text_.size()) return SgfError(at, "this value is never closed", "add ']'");
      const absl::string_view value =
          absl::StripAsciiWhitespace({text_.data() + at.offset + 1, next_++ - at.offset - 1});
      if (!is_kept) continue;
      if (++values_ > kMaxValues) return SgfError(at, "a file may hold a million moves at most");
      line->push_back({name, {value.data(), value.size()}, at});
    }
    return absl::OkStatus();
  }

  const SourceText& source_;
  std::string_view text_;
  bool (*wanted_)(std::string_view);
  bool has_double_bytes_;
  size_t next_ = 0;
  size_t values_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<SgfLine>> ReadSgf(const SourceText& source,
                                             bool (*wanted)(std::string_view name)) {
  return Reader(source, wanted).Collection();
}

absl::Status SgfError(lyceum::Position at, std::string_view message, std::string_view hint) {
  Diagnostics diagnostics;
  diagnostics.Error(at, message, hint);
  return diagnostics.ToStatus("ILLEGAL_POSITION");
}

}  // namespace lyceum::games::go
