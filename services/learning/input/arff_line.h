#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lyceum::learning {

// A cursor over one line of an ARFF file.
class ArffLine {
 public:
  explicit ArffLine(std::string_view line) : rest_(line) {}

  // Whether only blanks or a comment are left.
  bool AtEnd();
  // Passes over `mark` if it is next.
  bool Take(char mark);
  // A quoted string with its escapes undone, or else all up to a comma, a brace or a comment.
  // Nothing if a quote is not closed.
  std::optional<std::string> TakeValue() { return TakeUpTo(",{}%\t"); }
  // The same, but a blank ends it too.
  std::optional<std::string> TakeWord() { return TakeUpTo(",{}%\t "); }

 private:
  std::optional<std::string> TakeUpTo(std::string_view ends);

  std::string_view rest_;
};

// From a pattern of Java's SimpleDateFormat to one for `absl::ParseTime`.
std::string TimeFormatFor(std::string_view java_pattern);

}  // namespace lyceum::learning
