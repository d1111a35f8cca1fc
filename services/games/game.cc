#include "services/games/game.h"

#include "absl/strings/str_join.h"
#include "services/core/scanner.h"

namespace lyceum::games {

std::vector<Record> ReadPlainRecord(const SourceText& source) {
  Record record;
  for (Scanner scanner(source, '#'); scanner.SkipBlanks();) {
    if (scanner.Peek() == ',') {
      scanner.Skip();
    } else {
      record.moves.emplace_back(scanner.TakeToken([](char byte) { return byte != ','; }));
    }
  }
  return {record};
}

std::string WritePlainRecord(const Record& record) { return absl::StrJoin(record.moves, " "); }

}  // namespace lyceum::games
