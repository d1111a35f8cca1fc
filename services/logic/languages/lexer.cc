#include "services/logic/languages/lexer.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/words.h"

namespace lyceum::fol {
namespace {

bool IsWordLetter(char letter) {
  return absl::ascii_isalnum(letter) || letter == '_' || letter == '$';
}

}  // namespace

std::string Token::Unquoted() const {
  std::string plain;
  for (size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == '\\' && (text[i + 1] == '\\' || text[i + 1] == text[0]) && i + 2 < text.size())
      ++i;
    plain += text[i];
  }
  return plain;
}

// Comments here open with more than one letter, so the scanner is given a marker that hides
// nothing.
Lexer::Lexer(const SourceText& source, Dialect dialect, Diagnostics& diagnostics, Context& context)
    : scanner_(source, '\n'),
      dialect_(std::move(dialect)),
      diagnostics_(diagnostics),
      context_(context) {
  token_.at = scanner_.position();
  Advance();
}

Token Lexer::Take() {
  const Token taken = token_;
  Advance();
  return taken;
}

bool Lexer::Accept(std::string_view text) {
  if (!At(text)) return false;
  Advance();
  return true;
}

void Lexer::Expect(std::string_view text, std::string_view hint) {
  if (!Accept(text)) Expected(fmt::format("'{}'", text), hint);
}

Token Lexer::ExpectWord(std::string_view what) {
  if (token_.kind != Token::Kind::kWord) Expected(what);
  return Take();
}

void Lexer::SkipToClosingBracket() {
  for (size_t open = 0; !AtEnd() && (open > 0 || !At(")")); Advance()) {
    if (At("(")) ++open;
    if (At(")")) --open;
  }
}

void Lexer::Expected(std::string_view what, std::string_view hint) {
  const std::string found = AtEnd() ? "the end of the text" : Quoted(token_.text);
  Fail(token_.at, fmt::format("expected {}, but found {}", what, found), hint);
}

void Lexer::Fail(Position at, std::string_view message, std::string_view hint) {
  if (!failed()) diagnostics_.Error(at, message, hint);
  token_ = {.at = at};
}

void Lexer::Refuse(Position at, std::string_view feature) {
  if (!failed()) diagnostics_.Unsupported(at, feature);
  token_ = {.at = at};
}

void Lexer::Descend() {
  if (++depth_ > kMaxNesting)
    Fail(token_.at, fmt::format("this is nested more than {} deep", kMaxNesting));
}

std::string_view Lexer::Rest() const {
  const Position at = scanner_.position();
  return std::string_view(at.source->bytes).substr(at.offset);
}

std::string_view Lexer::TakeBytes(size_t count) {
  const std::string_view taken = Rest().substr(0, count);
  for (size_t i = 0; i < taken.size(); ++i) scanner_.Skip();
  return taken;
}

bool Lexer::SkipToToken() {
  while (!context_.ShouldStop(20) && scanner_.SkipBlanks()) {
    if (scanner_.Peek() == '\n') {
      scanner_.Skip();
      continue;
    }
    const std::string_view rest = Rest();
    const auto comment = std::ranges::find_if(
        dialect_.comments, [&](const Dialect::Comment& it) { return rest.starts_with(it.open); });
    if (comment == dialect_.comments.end()) return true;
    if (comment->close.empty()) {
      TakeBytes(rest.find_first_of("\r\n"));
    } else if (const size_t end = rest.find(comment->close, comment->open.size());
               end != std::string_view::npos) {
      TakeBytes(end + comment->close.size());
    } else {
      Fail(scanner_.position(), "this comment never ends",
           fmt::format("close it with {}", comment->close));
      return false;
    }
  }
  return false;
}

size_t Lexer::QuotedLength() {
  const std::string_view rest = Rest();
  for (size_t i = 1; i < rest.size() && rest[i] != '\n' && rest[i] != '\r'; ++i) {
    if (rest[i] == rest[0]) return i + 1;
    // Prover9, whose signs come in runs, has no escapes: "\" is its left division.
    if (rest[i] == '\\' && dialect_.run_letters.empty()) ++i;
  }
  Fail(scanner_.position(), "this quote is not closed on its line");
  return 0;
}

size_t Lexer::SignLength() const {
  const std::string_view rest = Rest();
  size_t length = 0;
  for (const std::string& sign : dialect_.signs) {
    if (sign[0] == rest[0] && rest.starts_with(sign)) length = std::max(length, sign.size());
  }
  return length > 0 ? length : std::max<size_t>(rest.find_first_not_of(dialect_.run_letters), 1);
}

void Lexer::Advance() {
  // The end stands just after the last token, where a missing full stop belongs.
  token_ = {.at = {token_.at.source, static_cast<uint32_t>(token_.at.offset + token_.text.size())}};
  if (failed() || !SkipToToken()) return;
  const Position at = scanner_.position();
  const char first = scanner_.Peek();
  if (IsWordLetter(first)) {
    token_ = {Token::Kind::kWord, scanner_.TakeToken(IsWordLetter), at};
  } else if (dialect_.quotes.find(first) != std::string_view::npos) {
    const size_t length = QuotedLength();
    if (length > 0) token_ = {Token::Kind::kQuoted, TakeBytes(length), at};
    if (Printable(token_.text) != token_.text)
      Fail(at, "this has a character that cannot be printed",
           "save the file as UTF-8, without tabs in quotes");
  } else if (absl::ascii_isgraph(first)) {
    token_ = {Token::Kind::kSign, TakeBytes(SignLength()), at};
  } else {
    Fail(at, "this character has no meaning here",
         "outside quotes and comments, use ASCII names, connectives and straight quotes");
  }
  if (token_.text.size() > kMaxTokenBytes)
    Fail(at, fmt::format("a name or string has at most {} bytes", kMaxTokenBytes));
}

}  // namespace lyceum::fol
