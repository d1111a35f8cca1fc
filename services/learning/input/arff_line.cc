#include "services/learning/input/arff_line.h"

#include "absl/strings/str_replace.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

bool ArffLine::AtEnd() {
  rest_ = Trimmed(rest_);
  return rest_.empty() || rest_.front() == '%';
}

bool ArffLine::Take(char mark) {
  if (AtEnd() || rest_.front() != mark) return false;
  rest_.remove_prefix(1);
  return true;
}

std::optional<std::string> ArffLine::TakeUpTo(std::string_view ends) {
  if (AtEnd()) return "";
  const char quote = rest_.front();
  if (quote != '\'' && quote != '"') {
    const std::string_view value = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(value.size());
    return std::string(Trimmed(value));
  }
  std::string value;
  for (size_t i = 1; i < rest_.size(); ++i) {
    if (rest_[i] == quote) {
      rest_.remove_prefix(i + 1);
      return value;
    }
    const bool is_escape = rest_[i] == '\\' && i + 1 < rest_.size();
    if (is_escape) ++i;
    const size_t letter = is_escape ? std::string_view("ntr").find(rest_[i]) : std::string::npos;
    value += letter == std::string::npos ? rest_[i] : "\n\t\r"[letter];
  }
  return std::nullopt;
}

std::string TimeFormatFor(std::string_view java_pattern) {
  // Of two that start at one place, the longer is replaced.
  return absl::StrReplaceAll(
      std::string(java_pattern),
      {{"yyyy", "%Y"}, {"yy", "%y"}, {"MMMM", "%B"}, {"MMM", "%b"}, {"MM", "%m"},
       {"M", "%m"},    {"dd", "%d"}, {"d", "%d"},    {"HH", "%H"},  {"H", "%H"},
       {"hh", "%I"},   {"h", "%I"},  {"mm", "%M"},   {"ss", "%S"},  {"ss.SSS", "%E*S"},
       {"EEE", "%a"},  {"a", "%p"},  {"XXX", "%Ez"}, {"Z", "%Ez"},  {"'Z'", "Z"},
       {"'", ""},      {"%", "%%"}});
}

}  // namespace lyceum::learning
