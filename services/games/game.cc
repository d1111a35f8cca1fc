#include "services/games/game.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace lyceum::games {
namespace {

constexpr const char* kStartKeyword = "position ";

bool IsMoveNumber(absl::string_view word) {
  return word.size() > 1 && word.find_first_not_of("0123456789") == word.size() - 1 &&
         word.back() == '.';
}

}  // namespace

std::vector<Record> ReadPlainRecord(const SourceText& source) {
  std::vector<Record> records;
  for (absl::string_view line : absl::StrSplit(source.bytes, absl::ByAnyChar("\r\n"))) {
    line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
    if (line.find_first_not_of(" \t,;") == absl::string_view::npos) continue;
    const bool is_start =
        absl::ConsumePrefix(&line, kStartKeyword) || absl::ConsumePrefix(&line, "position\t");
    if (is_start || records.empty() || !records.back().moves.empty()) records.emplace_back();
    if (is_start) {
      records.back().position = std::string(line);
      continue;
    }
    for (const absl::string_view word :
         absl::StrSplit(line, absl::ByAnyChar(" \t,"), absl::SkipEmpty())) {
      if (!IsMoveNumber(word)) records.back().moves.emplace_back(word);
    }
  }
  return records;
}

std::string WritePlainRecord(const Record& record) {
  return kStartKeyword + record.position + "\n" + absl::StrJoin(record.moves, " ");
}

}  // namespace lyceum::games
