#include "services/inference/formats/tokens.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "services/core/diagnostics.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/core/words.h"

namespace lyceum::inference {
namespace {

constexpr std::string_view kReason = "INVALID_NETWORK";
constexpr size_t kMostSurplus = 100'000;

bool StartsCComment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*");
}

}  // namespace

absl::Status Mistake(Position at, std::string_view message, std::string_view hint) {
  Diagnostics diagnostics;
  diagnostics.Error(at, message, hint);
  return diagnostics.ToStatus(kReason);
}

absl::Status Unsupported(Position at, std::string_view feature) {
  Diagnostics diagnostics;
  diagnostics.Unsupported(at, feature);
  return diagnostics.ToStatus(kReason);
}

bool ConsumeNumber(std::string_view& text, double& number) {
  const char* const end = text.data() + text.size();
  const auto [next, error] =
      fast_float::from_chars(text.data() + text.starts_with('+'), end, number);
  if (error == std::errc::invalid_argument) return false;
  text = {next, end};
  return true;
}

Tokens::Tokens(const SourceText& source, const Dialect& dialect)
    : source_(source), dialect_(dialect), scanner_(source, dialect.comment_marker) {
  for (const std::string_view bytes : {dialect.punctuation, std::string_view(" \t\n\v\f\r\"")}) {
    for (const unsigned char byte : bytes) ends_word_[byte] = true;
  }
  ends_word_[static_cast<unsigned char>(dialect.comment_marker)] = true;
}

std::string_view Tokens::Rest() const {
  const std::string& bytes = source_.bytes;
  return {bytes.data() + scanner_.position().offset, bytes.data() + bytes.size()};
}

void Tokens::Advance(size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) scanner_.Skip();
}

bool Tokens::EndsWord(std::string_view rest) const {
  return rest.empty() || ends_word_[static_cast<unsigned char>(rest.front())] ||
         rest.starts_with("\xC2\xA0") || (dialect_.has_c_comments && StartsCComment(rest));
}

bool Tokens::AtEnd() {
  while (scanner_.SkipBlanks()) {
    const std::string_view rest = Rest();
    if (!dialect_.has_c_comments || !StartsCComment(rest)) return false;
    const bool is_line = rest[1] == '/';
    const size_t end = is_line ? rest.find_first_of("\r\n") : rest.find("*/", 2);
    Advance(end == std::string_view::npos ? rest.size() : end + (is_line ? 0 : 2));
  }
  return true;
}

Position Tokens::position() {
  AtEnd();
  return scanner_.position();
}

bool Tokens::Take(char symbol) {
  if (AtEnd() || scanner_.Peek() != symbol) return false;
  scanner_.Skip();
  return true;
}

bool Tokens::TakeKeyword(std::string_view keyword) {
  if (AtEnd() || !EqualsIgnoringCase(Rest().substr(0, keyword.size()), keyword)) return false;
  const std::string_view after = Rest().substr(keyword.size());
  if (!EndsWord(after) && after.front() != '[') return false;
  Advance(keyword.size());
  return true;
}

std::optional<Word> Tokens::TakeQuoted() {
  const std::string_view rest = Rest();
  std::string& text = unescaped_.emplace_back();
  for (size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '"') {
      Word word{text, scanner_.position()};
      if (text.size() == i - 1) {
        word.text = rest.substr(1, i - 1);
        unescaped_.pop_back();
      }
      Advance(i + 1);
      return word;
    }
    if (rest.substr(i).starts_with("\\\"") || rest.substr(i).starts_with("\\\\")) ++i;
    text += rest[i];
  }
  return std::nullopt;
}

std::optional<Word> Tokens::TakeWord() {
  if (AtEnd()) return std::nullopt;
  if (scanner_.Peek() == '"') return TakeQuoted();
  const std::string_view rest = Rest();
  if (rest.starts_with("“")) return std::nullopt;  // It must not pass for part of a name.
  size_t length = 0;
  while (!EndsWord(rest.substr(length))) ++length;
  if (length == 0) return std::nullopt;
  const Word word{rest.substr(0, length), scanner_.position()};
  Advance(length);
  return word;
}

bool Tokens::TakeNumber(double& number) {
  if (AtEnd()) return false;
  std::string_view rest = Rest();
  if (!ConsumeNumber(rest, number) || (!EndsWord(rest) && rest.front() != ']')) return false;
  Advance(Rest().size() - rest.size());
  return true;
}

void Tokens::TakeNumbers(std::string_view separators, size_t expected,
                         std::vector<double>& numbers) {
  const size_t most = expected + kMostSurplus;
  // Numbers are most of a large file, so this loop leaves only comments to the scanner.
  while (!AtEnd()) {
    std::string_view rest = Rest();
    while (!rest.empty() && numbers.size() < most) {
      if (rest.front() == ' ' || Contains(separators, rest.front())) {
        rest.remove_prefix(1);
        continue;
      }
      std::string_view after = rest;
      double number = 0;
      if (!ConsumeNumber(after, number) || !EndsWord(after)) break;
      numbers.push_back(number);
      rest = after;
    }
    if (rest.size() == Rest().size()) return;
    Advance(Rest().size() - rest.size());
  }
}

absl::Status Tokens::Expect(char symbol) {
  return Take(symbol) ? absl::OkStatus() : Expected(fmt::format("'{}'", symbol));
}

absl::StatusOr<Word> Tokens::ExpectWord(std::string_view what) {
  if (const std::optional<Word> word = TakeWord()) return *word;
  return Expected(what);
}

absl::Status Tokens::SkipPast(char symbol) {
  const Position start = position();
  while (!Take(symbol)) {
    if (TakeWord()) continue;
    if (AtEnd() || scanner_.Peek() == '}' || scanner_.Peek() == '"') {
      return Mistake(start, fmt::format("this does not end with '{}'", symbol));
    }
    scanner_.Skip();
  }
  return absl::OkStatus();
}

absl::Status Tokens::Expected(std::string_view what, std::string_view hint) {
  const Position at = position();
  if (AtEnd()) {
    return Mistake(at, fmt::format("expected {}, but the file ends", what), "is it cut short?");
  }
  const std::string_view symbol = Rest().starts_with("“") ? "“" : Rest().substr(0, 1);
  const std::optional<Word> word = TakeWord();
  if (!word && symbol == "\"") hint = "this quote is never closed";
  return Mistake(
      at, fmt::format("expected {}, found '{}'", what, Abbreviate(word ? word->text : symbol, 40)),
      hint);
}

}  // namespace lyceum::inference
