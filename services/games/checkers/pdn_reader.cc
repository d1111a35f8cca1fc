#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/games/checkers/fen.h"
#include "services/games/checkers/move_text.h"
#include "services/games/checkers/pdn.h"

namespace lyceum::games::checkers {
namespace {

constexpr std::string_view kDigits = "0123456789";
// None of these can be a move.
constexpr std::array<std::string_view, 11> kResults = {"*",
                                                       "1-0",
                                                       "0-1",
                                                       "1/2-1/2",
                                                       "2-0",
                                                       "0-2",
                                                       "1-1",
                                                       "0-0",
                                                       "\xC2\xBD-\xC2\xBD",
                                                       "1\xE2\x80\x93"
                                                       "0",
                                                       "0\xE2\x80\x93"
                                                       "1"};

class PdnReader {
 public:
  explicit PdnReader(const SourceText& source) : source_(source), scanner_(source, '%') {}

  absl::StatusOr<std::vector<Record>> Read() {
    while (!diagnostics_.has_errors() && scanner_.SkipBlanks()) ReadItem();
    EndGame();
    if (games_.empty() && !diagnostics_.has_errors())
      diagnostics_.Error({&source_, 0}, "the file holds no game");
    LYCEUM_RETURN_IF_ERROR(diagnostics_.ToStatus("INVALID_PDN"));
    return std::move(games_);
  }

 private:
  std::string_view Rest() const {
    return std::string_view(source_.bytes).substr(scanner_.position().offset);
  }
  std::string_view Take(size_t length) {
    const std::string_view taken = Rest().substr(0, length);
    for (size_t i = 0; i < taken.size(); ++i) scanner_.Skip();
    return taken;
  }
  std::string_view TakeAny(std::string_view bytes) { return Take(Rest().find_first_not_of(bytes)); }
  std::string_view TakeLine() { return Take(Rest().find_first_of("\r\n")); }
  bool HasBegun() const { return !tags_.empty() || !game_.moves.empty(); }

  void EndGame() {
    if (HasBegun()) games_.push_back(std::exchange(game_, {}));
    tags_.clear();
  }

  void ReadItem() {
    const char first = scanner_.Peek();
    if (first == '[') return ReadTag();
    if (first == '{' || first == '(') return SkipAside();
    if (first == ';') {
      TakeLine();
    } else if (first == '$') {
      scanner_.Skip();
      TakeAny(kDigits);
    } else if (!TakeAny(".,!?").empty()) {
      return;
    } else if (TakeResult()) {
      EndGame();
    } else if (kDigits.find(first) != std::string_view::npos) {
      ReadMoveOrItsNumber();
    } else {
      SkipTitle();
    }
  }

  bool TakeResult() {
    const std::string_view rest = Rest();
    for (const std::string_view result : kResults) {
      if (!rest.starts_with(result)) continue;
      const std::string_view after = rest.substr(result.size(), 1);
      if (result != "*" && after.find_first_of(kDigits) == 0) continue;
      Take(result.size());
      return true;
    }
    return false;
  }

  void ReadMoveOrItsNumber() {
    const auto start = scanner_.position();
    std::string move(TakeAny(kDigits));
    bool has_two_squares = false;
    while (scanner_.SkipBlanks() && SeparatorLength(Rest()) > 0) {
      move += Take(SeparatorLength(Rest()));
      scanner_.SkipBlanks();
      const std::string_view square = TakeAny(kDigits);
      if (square.empty()) return diagnostics_.Error(start, "this move lacks its last square");
      move += square;
      has_two_squares = true;
    }
    if (!has_two_squares) {
      if (TakeAny(".").empty()) Unexpected(start);
      // A game may lack both its result and the next one's tags.
      if (move == "1" && game_.moves.size() > 1) EndGame();
      return;
    }
    game_.moves.push_back(std::move(move));
    // Old books star the only move that wins or draws. A star that stands alone ends the game.
    if (source_.bytes[scanner_.position().offset - 1] > ' ') TakeAny("*");
  }

  // A comment, or a variation with all that is nested in it.
  void SkipAside() {
    const auto start = scanner_.position();
    size_t depth = 0;
    do {
      const char opening = scanner_.Peek();
      const size_t last = opening == '{' ? Rest().find('}') : 0;
      if (last == std::string_view::npos)
        return diagnostics_.Error(scanner_.position(), "this comment never ends", "add a '}'");
      Take(last + 1);
      if (opening == '(') ++depth;
      if (opening == ')') --depth;
    } while (depth > 0 && scanner_.SkipBlanks());
    if (depth > 0) diagnostics_.Error(start, "this variation never ends", "add a ')'");
  }

  // Lines of prose between games are harmless only if tags show where the next game begins.
  void SkipTitle() {
    const auto start = scanner_.position();
    if (HasBegun()) return Unexpected(start);
    do {
      const bool is_numbered = kDigits.find(scanner_.Peek()) != std::string_view::npos;
      if (is_numbered || TakeLine().find('[') != std::string_view::npos) break;
      if (scanner_.SkipBlanks() && scanner_.Peek() == '[') return;
    } while (scanner_.SkipBlanks());
    Unexpected(start);
  }

  void Unexpected(lyceum::Position at) {
    const std::string_view rest = std::string_view(source_.bytes).substr(at.offset);
    diagnostics_.Error(at,
                       fmt::format("expected a move like 11-15, a result or a tag, but found '{}'",
                                   Abbreviate(rest.substr(0, rest.find_first_of(" \t\r\n")), 30)),
                       "a comment goes between { and }");
  }

  void ReadTag() {
    const auto start = scanner_.position();
    scanner_.Skip();
    std::string name;
    if (scanner_.SkipBlanks())
      name = scanner_.TakeToken([](char byte) { return byte != '"' && byte != ']'; });
    absl::AsciiStrToLower(&name);
    const std::optional<std::string_view> value = TakeTagValue();
    if (!value) return diagnostics_.Error(start, "a tag is like [Event \"Manchester 1841\"]");
    // A game may lack its result.
    if (!game_.moves.empty() || tags_.contains(name)) EndGame();
    if (name == "gametype" && value->substr(0, value->find(',')) != "21")
      diagnostics_.Unsupported(start, "a GameType other than 21, English draughts");
    if (name == "fen" && !value->empty()) {
      game_.position = *value;
      const absl::Status status = ReadFen(*value).status();
      if (!status.ok()) diagnostics_.Error(start, MessageOf(status));
    }
    tags_.insert(std::move(name));
  }

  // The last quote of a line is never escaped, since people leave a name's backslashes as they are.
  bool IsAtEscape() const {
    if (!Rest().starts_with("\\\"")) return Rest().starts_with("\\\\");
    const size_t next = Rest().find_first_of("\"\r\n", 2);
    return next != std::string_view::npos && Rest()[next] == '"';
  }

  // It ends at a quote before a bracket, since people seldom escape the quotes within a name.
  std::optional<std::string_view> TakeTagValue() {
    if (!scanner_.SkipBlanks() || Take(1) != "\"") return std::nullopt;
    const std::string_view rest = Rest();
    while (true) {
      Take(Rest().find_first_of("\\\"\r\n"));
      if (Rest().starts_with('\\')) {
        Take(IsAtEscape() ? 2 : 1);
        continue;
      }
      const size_t length = rest.size() - Rest().size();
      if (Take(1) != "\"") return std::nullopt;
      TakeAny(" \t");
      if (!TakeAny("]").empty()) return rest.substr(0, length);
    }
  }

  const SourceText& source_;
  Scanner scanner_;
  Diagnostics diagnostics_;
  std::vector<Record> games_;
  Record game_;
  std::set<std::string> tags_;
};

}  // namespace

absl::StatusOr<std::vector<Record>> ReadPdn(const SourceText& source) {
  return PdnReader(source).Read();
}

}  // namespace lyceum::games::checkers
