#include <fmt/core.h>

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "services/core/diagnostics.h"
#include "services/core/input_limits.h"
#include "services/core/jagged_array.h"
#include "services/core/scanner.h"
#include "services/games/game.h"
#include "services/games/tree/written_tree.h"

namespace lyceum::games {
namespace {

using Kind = WrittenTree::Kind;

// Such as "-2.5" or "1/3".
std::optional<double> AsNumber(const std::string& word) {
  const size_t slash = word.find('/');
  double above = 0;
  double below = 1;
  if (!absl::SimpleAtod(word.substr(0, slash), &above)) return std::nullopt;
  if (slash != std::string::npos && !absl::SimpleAtod(word.substr(slash + 1), &below))
    return std::nullopt;
  return std::isfinite(above / below) ? std::optional(above / below) : std::nullopt;
}

class TextReader {
 public:
  explicit TextReader(std::string_view text) : source_{"tree", std::string(text)} { Advance(); }

  absl::StatusOr<WrittenTree> ReadAll() {
    LYCEUM_ASSIGN_OR_RETURN(WrittenTree root, ReadNode(0));
    if (!token_.empty()) return Expected("the end of the tree");
    return root;
  }

 private:
  static bool IsMark(char byte) { return Contains(std::string_view("():=,"), byte); }

  // Returns the token that it leaves. At the end, the token is empty.
  std::string Advance() {
    while (scanner_.SkipBlanks() && scanner_.Peek() == ',') scanner_.Skip();
    at_ = scanner_.position();
    if (!scanner_.SkipBlanks()) return std::exchange(token_, "");
    const bool is_mark = IsMark(scanner_.Peek());
    return std::exchange(token_,
                         scanner_.TakeToken([&](char byte) { return !is_mark && !IsMark(byte); }));
  }

  bool NextIs(char mark) { return scanner_.SkipBlanks() && scanner_.Peek() == mark; }

  absl::Status Expected(std::string_view what) const {
    Diagnostics diagnostics;
    diagnostics.Error(at_, fmt::format("expected {}, found {}", what,
                                       token_.empty() ? "nothing more" : "'" + token_ + "'"));
    return diagnostics.ToStatus("ILLEGAL_POSITION");
  }

  absl::StatusOr<WrittenTree> ReadNode(size_t depth) {
    if (depth == kMaxNesting) return TreeTooDeep();
    WrittenTree node;
    if (NextIs(':')) {
      node.probability = AsNumber(token_);
      if (!node.probability) return Expected("a probability before ':' (a name goes before '=')");
      Advance();
      Advance();
    }
    if (NextIs('=')) {
      node.name = Advance();
      Advance();
    }
    if (const std::optional<double> value = AsNumber(token_)) {
      node.value = *value;
      Advance();
      return node;
    }
    node.kind = KindNamed(token_).value_or(Kind::kUnmarked);
    if (node.kind != Kind::kUnmarked) Advance();
    if (token_ != "(")
      return Expected(node.kind == Kind::kUnmarked ? "a number, max, min, chance or '('" : "'('");
    for (Advance(); token_ != ")";) {
      if (token_.empty()) return Expected("')'");
      LYCEUM_ASSIGN_OR_RETURN(node.children.emplace_back(), ReadNode(depth + 1));
    }
    Advance();
    return node;
  }

  SourceText source_;
  Scanner scanner_{source_, '#'};
  std::string token_;
  lyceum::Position at_;
};

}  // namespace

std::optional<Kind> KindNamed(std::string_view word) {
  const std::string lower = absl::AsciiStrToLower(std::string(word));
  if (lower == "max") return Kind::kMax;
  if (lower == "min") return Kind::kMin;
  return lower == "chance" ? std::optional(Kind::kChanceNode) : std::nullopt;
}

absl::Status TreeTooDeep() {
  return IllegalPosition(fmt::format("a tree may be at most {} deep", kMaxNesting));
}

absl::StatusOr<WrittenTree> ReadTreeText(std::string_view text) {
  return TextReader(text).ReadAll();
}

}  // namespace lyceum::games
