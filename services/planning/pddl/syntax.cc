#include "services/planning/pddl/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/core/text.h"

namespace lyceum::pddl {
namespace {

constexpr size_t kNodesPerBlock = 1024;

struct OpenList {
  Position position;
  size_t first_item;
};

std::string_view TakeWord(Scanner& scanner) {
  // No name starts with a dash, so in "?x -type" the dash is a word of its own.
  const bool after_dash = scanner.Peek() == '-';
  return scanner.TakeToken([after_dash](char byte) {
    if (after_dash) return absl::ascii_isdigit(static_cast<unsigned char>(byte)) || byte == '.';
    return byte != '(' && byte != ')' && byte != '?';
  });
}

bool CheckWord(std::string_view word, Position at, Diagnostics& diagnostics) {
  if (word.size() > kMaxTokenBytes) {
    diagnostics.Error(at, fmt::format("a name may be at most {} bytes long", kMaxTokenBytes));
    return false;
  }
  const bool is_plain = std::ranges::all_of(word, [](char c) { return c > ' ' && c < '\x7f'; });
  if (is_plain || Printable(word) == word) return true;
  diagnostics.Error(at, "found bytes that are not UTF-8 text", "save the file as UTF-8");
  return false;
}

bool StartsSection(const Node& node) { return node.head().starts_with(':'); }

// Where a list is left open, sections that should follow it end up inside it instead.
void ReportUnclosed(std::span<const OpenList> open, std::span<const Node> pending,
                    Diagnostics& diagnostics) {
  const auto swallowed = [](const auto& self, const Node& list) -> std::pair<Position, Position> {
    for (const Node& item : list.items) {
      if (StartsSection(item)) return {list.position, item.position};
      if (const auto found = self(self, item); found.first.source != nullptr) return found;
    }
    return {};
  };
  const Node innermost{open.back().position, "", pending.subspan(open.back().first_item)};
  const bool is_define = innermost.head() == "define";
  for (const Node& suspect : is_define ? innermost.items : std::span(&innermost, 1)) {
    if (const auto [list, section] = swallowed(swallowed, suspect); list.source != nullptr) {
      diagnostics.Error(list, "this '(' is not closed",
                        fmt::format("a ')' is missing before line {}", LineOf(section)));
      return;
    }
  }
  const bool has_sections = is_define && innermost.items.back().is_list();
  diagnostics.Error(
      innermost.position, "this '(' is not closed",
      has_sections
          ? fmt::format("a ')' is missing in the last section, from line {} on, or after it",
                        LineOf(innermost.items.back().position))
          : "a ')' is missing before the end of the file");
}

// Where a list is closed once too often, it ends the (define ...) and what follows is left over.
void ReportUnopened(Position at, std::span<const Node> top_level, Diagnostics& diagnostics) {
  const auto define = std::ranges::find(top_level, "define", &Node::head);
  if (define == top_level.end() || define + 1 == top_level.end()) {
    diagnostics.Error(at, "this ')' closes nothing", "remove it, or add the missing '('");
    return;
  }
  diagnostics.Error(define[1].position, "this is outside the (define ...)",
                    "there is one ')' too many before it");
}

}  // namespace

std::optional<double> Node::AsNumber() const {
  double number = 0;
  const char* const last = std::to_address(word.end());
  const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, number);
  if (error != std::errc() || end != last || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string Node::Quoted() const {
  if (!is_list()) return fmt::format("'{}'", word);
  return fmt::format("'({}{})'", head(), items.size() > (head().empty() ? 0 : 1) ? " ..." : "");
}

SyntaxTree::SyntaxTree(const SourceText& source, Diagnostics& diagnostics, Context& context)
    : lower_case_(absl::AsciiStrToLower(source.bytes)) {
  Scanner scanner(source, ';');
  std::vector<Node> pending;
  std::vector<OpenList> open;
  while (scanner.SkipBlanks()) {
    if (context.ShouldStop()) return;
    const Position at = scanner.position();
    if (scanner.Peek() == '(') {
      if (open.size() == kMaxNesting) {
        diagnostics.Error(at, fmt::format("lists may be nested at most {} deep", kMaxNesting));
        return;
      }
      scanner.Skip();
      open.push_back({at, pending.size()});
    } else if (scanner.Peek() == ')') {
      if (open.empty()) {
        ReportUnopened(at, pending, diagnostics);
        return;
      }
      scanner.Skip();
      const Node list{open.back().position, "",
                      Store(std::span(pending).subspan(open.back().first_item))};
      pending.resize(open.back().first_item);
      pending.push_back(list);
      open.pop_back();
    } else {
      const std::string_view word = TakeWord(scanner);
      if (!CheckWord(word, at, diagnostics)) return;
      pending.push_back({at, std::string_view(lower_case_).substr(at.offset, word.size()), {}});
    }
  }
  if (open.empty()) {
    top_level_ = Store(pending);
  } else {
    ReportUnclosed(open, pending, diagnostics);
  }
}

std::span<const Node> SyntaxTree::Store(std::span<const Node> nodes) {
  if (blocks_.empty() || blocks_.back().size() + nodes.size() > blocks_.back().capacity()) {
    blocks_.emplace_back().reserve(std::max(nodes.size(), kNodesPerBlock));
  }
  std::vector<Node>& block = blocks_.back();
  block.insert(block.end(), nodes.begin(), nodes.end());
  return std::span(block).last(nodes.size());
}

}  // namespace lyceum::pddl
