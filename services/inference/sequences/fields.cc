#include "services/inference/sequences/fields.h"

#include "absl/strings/ascii.h"
#include "services/inference/reading/lines.h"

namespace lyceum::sequences {
namespace {

// Whether `mark` stands between a digit and the start of a number.
bool JoinsDigits(std::string_view text, char mark) {
  for (size_t at = text.find(mark, 1); at < text.size() - 1; at = text.find(mark, at + 1)) {
    const char next = text[at + 1];
    if (absl::ascii_isdigit(text[at - 1]) &&
        (absl::ascii_isdigit(next) || (next == '-' && mark == ' '))) {
      return true;
    }
  }
  return false;
}

// One that only indents or ends a line says nothing about the blanks in it.
bool HasTabBetweenFields(std::string_view text) {
  for (size_t at = text.find('\t'); at != std::string_view::npos; at = text.find('\t', at)) {
    const size_t before = text.find_last_not_of("\t ", at);
    at = text.find_first_not_of("\t ", at);
    if (std::max(before, at) < text.size() && !absl::ascii_isspace(text[before]) &&
        !absl::ascii_isspace(text[at])) {
      return true;
    }
  }
  return false;
}

// The second half of a file shows its habits, which titles and comments at the top may not share.
std::string_view Sample(std::string_view file) {
  file = file.substr(0, file.find_last_not_of("\r\n\t ,;") + 1);
  return file.substr(file.find_last_of("\r\n", file.size() / 2) + 1);
}

}  // namespace

FieldSplitter::FieldSplitter(std::string_view file, const Options& options) {
  const std::string_view sample = Sample(file);
  const auto has = [&](char byte) { return sample.find(byte) != std::string_view::npos; };
  bool commas_separate = true;
  if (options.holds_numbers && !sample.empty() && !JoinsDigits(sample, '.') &&
      JoinsDigits(sample, ',')) {
    const bool is_all_numbers =
        sample.find_first_not_of("0123456789+-eE, \r\n") == std::string_view::npos;
    commas_separate = !has(';') && !has('\t') && !(is_all_numbers && JoinsDigits(sample, ' '));
    if (!commas_separate || has('"')) decimal_mark_ = ',';
    commas_may_be_decimal_ = decimal_mark_ != ',';
  }
  has_semicolons_ = has(';');
  separates_[';'] = separates_['\t'] = true;
  separates_[','] = commas_separate;
  separates_[' '] = !options.names_have_blanks && !has(';') && !HasTabBetweenFields(sample) &&
                    !(has(',') && commas_separate);
}

void FieldSplitter::Split(std::string_view line, std::vector<std::string_view>& fields) const {
  fields.clear();
  size_t at = 0;
  while (true) {
    while (at < line.size() && line[at] == ' ') ++at;
    if (at >= line.size()) break;
    const size_t closing = line[at] == '"' ? line.find('"', at + 1) : std::string_view::npos;
    size_t end = closing == std::string_view::npos ? at : closing;
    while (end < line.size() && !Separates(line[end])) ++end;
    std::string_view field = Trimmed(line.substr(at, end - at));
    if (field.size() > 1 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
    if (!field.empty() || !Separates(' ')) fields.push_back(field);
    at = end + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

}  // namespace lyceum::sequences
