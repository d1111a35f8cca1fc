#include "services/inference/sequences/doubts.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/learning/input/cells.h"

namespace lyceum::sequences {

void GroupingDoubt::See(std::string_view number, char mark) {
  if (is_settled_ || number.find(mark) == std::string_view::npos) return;
  using enum learning::DecimalMark;
  is_settled_ = !learning::ParseNumber(number, mark == '.' ? kComma : kPoint);
  if (example_.empty()) example_ = number;
}

void PhraseDoubt::See(std::string_view line, std::span<const uint32_t> words,
                      const Names& symbols) {
  constexpr size_t kMostWordsInName = 8;
  if (is_settled_ || words.size() < 2) return;
  const auto repeats = [&](uint32_t word) { return std::ranges::count(words, word) > 1; };
  const auto is_word = [&](uint32_t word) {
    return symbols[word].size() > 1 && !StartsLikeNumber(symbols[word]);
  };
  is_settled_ = words.size() > kMostWordsInName || std::ranges::any_of(words, repeats);
  if (example_.empty() && line.find('"') == std::string_view::npos &&
      std::ranges::any_of(words, is_word)) {
    example_ = line;
  }
}

bool StartsLikeNumber(std::string_view field) {
  const std::string_view::iterator first = std::ranges::find_if(field, absl::ascii_isalnum);
  return first != field.end() && absl::ascii_isdigit(*first);
}

}  // namespace lyceum::sequences
