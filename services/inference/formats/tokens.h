// The tokenizer of the text formats, and how their readers report a mistake.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/errors.h"
#include "services/core/scanner.h"

namespace lyceum::inference {

absl::Status Mistake(Position at, std::string_view message, std::string_view hint = "");
absl::Status Unsupported(Position at, std::string_view feature);

// A name as the file has it, and where. It does not own its text.
struct Word {
  std::string_view text;
  Position at;
};

// Moves `text` past the number that it starts with, if any. "nan" and "inf" count as numbers.
bool ConsumeNumber(std::string_view& text, double& number);

class Tokens {
 public:
  struct Dialect {
    std::string_view punctuation;  // Each of these ends a word.
    char comment_marker = '\0';
    bool has_c_comments = false;
  };

  Tokens(const SourceText& source, const Dialect& dialect);

  bool AtEnd();
  // Of the next token.
  Position position();

  // Each `Take` moves on only if the next token is of its kind.
  bool Take(char symbol);
  // In any letter case. It may run straight into a bracket.
  bool TakeKeyword(std::string_view keyword);
  // Bare or in double quotes. Its text lasts as long as this object.
  std::optional<Word> TakeWord();
  bool TakeNumber(double& number);
  // Appends numbers for as long as there are any, passing over the bytes of `separators`. So that
  // memory stays bounded, it stops once there are far more than `expected`.
  void TakeNumbers(std::string_view separators, size_t expected, std::vector<double>& numbers);

  absl::Status Expect(char symbol);
  absl::StatusOr<Word> ExpectWord(std::string_view what);
  // Passes over tokens up to and including `symbol`.
  absl::Status SkipPast(char symbol);
  // "expected WHAT, found ...", at the next token.
  absl::Status Expected(std::string_view what, std::string_view hint = "");

 private:
  std::string_view Rest() const;
  void Advance(size_t bytes);
  bool EndsWord(std::string_view rest) const;
  std::optional<Word> TakeQuoted();

  const SourceText& source_;
  Dialect dialect_;
  Scanner scanner_;
  std::array<bool, 256> ends_word_{};
  std::deque<std::string> unescaped_;
};

}  // namespace lyceum::inference
