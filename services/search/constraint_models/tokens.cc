#include "services/search/constraint_models/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/words.h"

namespace lyceum::csp {
namespace {

// The longer of two with the same start comes first.
constexpr auto kLongSigns = std::to_array<std::string_view>(
    {"::", "..", "!=", "==", "<->", "<=", ">=", "<>", "->", "/\\", "\\/", "≠", "≤", "≥", "∈", "−"});

bool IsInName(char byte) { return absl::ascii_isalnum(byte) || byte == '_'; }
bool IsWide(char byte) { return (byte & 0x80) != 0; }

size_t SignLength(std::string_view rest) {
  if (std::string_view(",()[];").find(rest[0]) != std::string_view::npos) return 1;
  const auto* sign =
      std::ranges::find_if(kLongSigns, [&](std::string_view s) { return rest.starts_with(s); });
  if (sign != kLongSigns.end()) return sign->size();
  return IsWide(rest[0]) ? 0 : 1;
}

size_t StringLength(std::string_view rest) {
  size_t length = 1;
  while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
  return std::min(length + 1, rest.size());
}

bool IsFloat(std::string_view digits, std::string_view after) {
  if (after.size() > 1 && after[0] == '.' && absl::ascii_isdigit(after[1])) return true;
  const size_t letter = digits.find_first_not_of("0123456789");
  return letter != std::string_view::npos && absl::ascii_tolower(digits[letter]) == 'e';
}

}  // namespace

Tokens::Tokens(const SourceText& source, char comment_marker, Context& context)
    : scanner_(source, comment_marker), context_(context), position_(scanner_.position()) {
  Advance();
}

bool Tokens::StartsLine() const {
  const std::string_view bytes = position_.source->bytes;
  const std::string_view between = bytes.substr(previous_end_, position_.offset - previous_end_);
  return between.find_first_of("\r\n") != std::string_view::npos;
}

void Tokens::Advance() {
  if (has_halted_ || context_.ShouldStop(4)) return Halt();
  previous_end_ = scanner_.position().offset;
  const bool has_more = scanner_.SkipBlanks();
  position_ = scanner_.position();
  if (!has_more) {
    kind_ = Kind::kEnd;
    text_ = {};
    return;
  }
  const std::string_view rest = std::string_view(position_.source->bytes).substr(position_.offset);
  const size_t length = IsInName(rest[0]) ? 0
                        : rest[0] == '"'  ? StringLength(rest)
                                          : SignLength(rest);
  if (length > 0) {
    kind_ = rest[0] == '"' ? Kind::kString : Kind::kSign;
    text_ = rest.substr(0, length);
    for (size_t i = 0; i < length; ++i) scanner_.Skip();
    if (text_ == "−") text_ = "-";
    return;
  }
  // Letters beyond ASCII may be in a name; the signs for relations all start with this byte.
  text_ = scanner_.TakeToken(
      [](char byte) { return IsInName(byte) || (IsWide(byte) && byte != '\xE2'); });
  kind_ = Kind::kName;
  if (absl::ascii_isdigit(rest[0]))
    kind_ = IsFloat(text_, rest.substr(text_.size())) ? Kind::kFloat : Kind::kNumber;
  if (text_.size() > kMaxTokenBytes)
    Fail(position_, fmt::format("a name or number has more than {} bytes", kMaxTokenBytes));
  if (std::ranges::any_of(text_, IsWide) && Printable(text_) != text_)
    Fail(position_, "this name is not UTF-8", "save the file as UTF-8");
}

void Tokens::Expect(std::string_view text) {
  if (!Accept(text)) FailExpecting(fmt::format("'{}'", text));
}

std::string_view Tokens::TakeName() {
  if (kind_ != Kind::kName) FailExpecting("a name");
  const std::string_view name = text_;
  Advance();
  return name;
}

Value Tokens::TakeNumber() {
  const Value sign = Accept("-") ? -1 : 1;
  if (kind_ == Kind::kFloat) Refuse(position_, "floats; Lyceum has integers and Booleans");
  if (kind_ != Kind::kNumber) {
    FailExpecting("a number");
    return 0;
  }
  const int base = text_.starts_with("0x") ? 16 : text_.starts_with("0o") ? 8 : 10;
  const std::string_view digits = text_.substr(base == 10 ? 0 : 2);
  Value number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (end != digits.end() || digits.empty()) {
    FailExpecting("a number", "a product needs its '*'");
  } else if (error != std::errc() || number > kMaxValue) {
    Fail(position_, "this number is further than 10^18 from zero");
  }
  Advance();
  return ok() ? sign * number : 0;
}

void Tokens::Fail(Position at, std::string_view message, std::string_view hint) {
  if (ok()) diagnostics_.Error(at, message, hint);
  Halt();
}

void Tokens::FailExpecting(std::string_view what, std::string_view hint) {
  const std::string found = AtEnd() ? "the end" : Quoted(text_);
  Fail(position_, fmt::format("expected {}, found {}", what, found), hint);
}

void Tokens::FailTooDeep() {
  Fail(position_, fmt::format("this is nested more than {} deep", kMaxNesting));
}

void Tokens::Refuse(Position at, std::string_view feature) {
  if (ok()) diagnostics_.Unsupported(at, feature);
  Halt();
}

void Tokens::Halt() {
  has_halted_ = true;
  kind_ = Kind::kEnd;
  text_ = {};
}

}  // namespace lyceum::csp
