// A record is "position ID", and then a line a turn, such as "31: 8/5 6/5".
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/games/backgammon/backgammon.h"
#include "services/games/backgammon/notation.h"

namespace lyceum::games {
namespace {

// A word includes the colon that ends it.
std::string TakeWord(Scanner& scanner) {
  bool has_ended = false;
  return std::string(
      scanner.TakeToken([&](char byte) { return !std::exchange(has_ended, byte == ':'); }));
}

// "3-1" is a step, unless a colon follows.
bool IsRoll(const std::string& word) {
  return word.ends_with(':') || (word.size() == 2 && backgammon::ParseDice(word));
}

bool IsTurnNumber(const std::string& word) {
  return word.find_first_not_of("0123456789") == word.size() - 1 &&
         (word.ends_with('.') || word.ends_with(')'));
}

}  // namespace

absl::StatusOr<std::vector<Record>> Backgammon::ReadRecords(const SourceText& source) {
  std::vector<Record> records(1);
  bool is_after_roll = false;
  for (Scanner scanner(source, '#'); scanner.SkipBlanks();) {
    const auto at = scanner.position();
    const std::string word = TakeWord(scanner);
    std::vector<std::string>& moves = records.back().moves;
    if (absl::StartsWithIgnoreCase(word, "position") && scanner.SkipBlanks()) {
      if (!moves.empty() || !records.back().position.empty()) records.emplace_back();
      records.back().position = TakeWord(scanner);
      is_after_roll = false;
    } else if (IsRoll(word)) {
      const auto dice = backgammon::ParseDice(word.substr(0, word.find(':')));
      if (!dice) {
        Diagnostics diagnostics;
        diagnostics.Error(at, "expected a roll before the colon", "a turn is like '31: 8/5 6/5'");
        return diagnostics.ToStatus("INVALID_RECORD");
      }
      if (std::exchange(is_after_roll, true)) moves.emplace_back("pass");
      moves.push_back(DiceText(*dice));
    } else if (IsTurnNumber(word)) {
      continue;
    } else if (std::exchange(is_after_roll, false) || moves.empty()) {
      moves.push_back(word);
    } else {
      absl::StrAppend(&moves.back(), " ", word);
    }
  }
  return records;
}

std::string Backgammon::WriteRecord(const Record& record, std::optional<double> /*payoff*/) {
  // Dice that are part of the position begin the first turn.
  const std::string start = absl::StrReplaceAll(record.position, {{" ", "\n"}});
  std::string text =
      absl::StrCat(start.empty() ? "" : "position ", start, start == record.position ? "" : ":");
  for (const std::string& move : record.moves)
    absl::StrAppend(&text, IsRoll(move) ? "\n" : " ", move, IsRoll(move) ? ":" : "");
  return text;
}

}  // namespace lyceum::games
