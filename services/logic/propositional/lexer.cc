#include "services/logic/propositional/lexer.h"

#include <array>

#include "absl/strings/ascii.h"
#include "services/core/text.h"
#include "services/core/words.h"

namespace lyceum::sat {
namespace {

using enum Token::Kind;

struct Spelling {
  std::string_view text;
  Token::Kind kind;
};

// A longer one comes before any that it starts with.
constexpr auto kSigns = std::to_array<Spelling>(
    {{"(", kOpen},     {")", kClose},    {"&&", kAnd},      {"&", kAnd},     {"||", kOr},
     {"|", kOr},       {"!", kNot},      {"~", kNot},       {".", kStop},    {";", kStop},
     {"->", kImplies}, {"=>", kImplies}, {"==>", kImplies}, {"-", kNot},     {"<->", kIff},
     {"<=>", kIff},    {"/\\", kAnd},    {"\\/", kOr},      {"¬", kNot},     {"∧", kAnd},
     {"∨", kOr},       {"⊕", kXor},      {"→", kImplies},   {"⇒", kImplies}, {"↔", kIff},
     {"⇔", kIff},      {"⊤", kTrue},     {"⊥", kFalse}});

constexpr auto kWords = std::to_array<Spelling>({{"true", kTrue},
                                                 {"false", kFalse},
                                                 {"not", kNot},
                                                 {"and", kAnd},
                                                 {"or", kOr},
                                                 {"xor", kXor},
                                                 {"implies", kImplies},
                                                 {"iff", kIff}});

// Letters of any alphabet count. Signs and odd spaces start with one of three bytes in UTF-8.
size_t NameLength(std::string_view text) {
  const auto is_digit = [&](size_t i) { return i < text.size() && absl::ascii_isdigit(text[i]); };
  size_t length = 0;
  for (; length < text.size(); ++length) {
    const auto byte = static_cast<unsigned char>(text[length]);
    const bool is_letter = byte >= 0x80 && byte != 0xC2 && byte != 0xE2 && byte != 0xEF;
    // As in the Wumpus world's P1,2.
    const bool joins_digits =
        byte == ',' && length > 0 && is_digit(length - 1) && is_digit(length + 1);
    if (!absl::ascii_isalnum(byte) && byte != '_' && !is_letter && !joins_digits) break;
  }
  return length;
}

Spelling Classify(std::string_view rest) {
  if (const std::string_view name = rest.substr(0, NameLength(rest)); !name.empty()) {
    for (const Spelling& word : kWords) {
      if (EqualsIgnoringCase(name, word.text)) return {name, word.kind};
    }
    return {name, Printable(name) == name ? kName : kUnknown};
  }
  for (const Spelling& sign : kSigns) {
    if (rest.starts_with(sign.text)) return sign;
  }
  size_t length = 1;
  while (length < rest.size() && (rest[length] & 0xC0) == 0x80) ++length;
  return {rest.substr(0, length), kUnknown};
}

}  // namespace

Token Lexer::Next() {
  const Position before = scanner_.position();
  if (!scanner_.SkipBlanks()) return {.at = before};
  const Position at = scanner_.position();
  const std::string_view gap = text_.substr(before.offset, at.offset - before.offset);
  const Spelling found = Classify(text_.substr(at.offset));
  for (size_t i = 0; i < found.text.size(); ++i) scanner_.Skip();
  return {found.kind, found.text, at, gap.find_first_of("\r\n") != std::string_view::npos};
}

}  // namespace lyceum::sat
