#include <fmt/core.h>

#include <cmath>

#include "services/core/errors.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/core/words.h"
#include "services/search/graphs/graph.h"
#include "services/search/paths/reading.h"

namespace lyceum::search {
namespace {

constexpr double kMaxCost = 1e15;
constexpr size_t kMaxTables = 100;
// A longer one comes before any that it starts with.
constexpr auto kSigns = std::to_array<std::string_view>(
    {"-->", "->", "→", "--", "<->", "↔", ",", ";", ":", "=", "(", ")"});

struct Token {
  enum class Kind : uint8_t { kWord, kQuoted, kSign, kEnd };

  Kind kind = Kind::kEnd;  // Of the line or the file.
  std::string_view text;
  Position at;
};

std::string_view SignAt(std::string_view text) {
  if (text.front() > '>' && text.front() < 127) return {};
  const auto* const sign =
      std::ranges::find_if(kSigns, [&](std::string_view each) { return text.starts_with(each); });
  return sign == kSigns.end() ? "" : *sign;
}

class GraphReader {
 public:
  GraphReader(const SourceText& source, Context& context)
      : text_(source.bytes), scanner_(source, '#'), context_(context) {}

  absl::StatusOr<Graph> Read() {
    while (scanner_.SkipBlanks() && HasRoom()) {
      Advance();
      LYCEUM_RETURN_IF_ERROR(Statements());
    }
    if (!context_.stopped()) LYCEUM_RETURN_IF_ERROR(ResolveMentions());
    return std::move(graph_);
  }

 private:
  // A name outside an edge, which may come before the node's edges do.
  struct Mention {
    enum class Role : uint8_t { kStart, kGoal, kEstimate };

    Role role;
    Token name;
    size_t table = 0;
    double estimate = 0;
  };

  bool HasRoom() {
    return !context_.ShouldStop(50) &&
           context_.FitsInMemory(text_.size() + 100 * graph_.links.size() +
                                 250 * (graph_.names.size() + mentions_.size()));
  }

  void Advance() {
    const Position before = scanner_.position();
    const bool has_more = scanner_.SkipBlanks();
    const Position at = scanner_.position();
    const std::string_view gap = text_.substr(before.offset, at.offset - before.offset);
    if (!has_more || gap.find_first_of("\r\n") != std::string_view::npos) {
      token_ = {.at = before};
      return;
    }
    const std::string_view rest = text_.substr(at.offset);
    const size_t closing = rest[0] == '"' ? rest.find_first_of("\"\r\n", 1) : rest.npos;
    const bool is_quoted = closing != rest.npos && rest[closing] == '"';
    const std::string_view sign = SignAt(rest);
    if (is_quoted || !sign.empty()) {
      token_ = is_quoted ? Token{Token::Kind::kQuoted, rest.substr(1, closing - 1), at}
                         : Token{Token::Kind::kSign, sign, at};
      for (size_t left = is_quoted ? closing + 1 : sign.size(); left > 0; --left) scanner_.Skip();
      return;
    }
    size_t length = 0;
    const auto goes_on = [&](char) { return SignAt(rest.substr(++length)).empty(); };
    token_ = {Token::Kind::kWord, scanner_.TakeToken(goes_on), at};
  }

  bool Accept(std::string_view sign) {
    if (token_.kind != Token::Kind::kSign || token_.text != sign) return false;
    Advance();
    return true;
  }

  absl::Status Unexpected(std::string_view wanted) const {
    const std::string found =
        token_.kind == Token::Kind::kEnd ? "the end of the line" : Quoted(token_.text);
    return BadProblem(token_.at, fmt::format("expected {}, not {}", wanted, found),
                      "lines are like 'A -> B 3, C 4', 'A -- B', 'start: A', 'goal: C' and "
                      "'h(A) = 2'; a name with spaces goes in quotes");
  }

  absl::StatusOr<Token> Name() {
    const Token name = token_;
    if (name.kind == Token::Kind::kSign || name.text.empty()) return Unexpected("a node");
    if (name.text.size() > kMaxTokenBytes || Printable(name.text) != name.text)
      return BadProblem(name.at, fmt::format("a name is up to {} printable bytes", kMaxTokenBytes),
                        "save the file as UTF-8");
    Advance();
    return name;
  }

  absl::StatusOr<double> Number(bool may_be_infinite) {
    const double number = NumberIn<double>(token_.text).value_or(NAN);
    if (std::isnan(number)) return Unexpected("a number");
    if (number < 0 || (number > kMaxCost && !(may_be_infinite && std::isinf(number))))
      return BadProblem(token_.at, "costs and estimates are from 0 to 1e15");
    Advance();
    return number;
  }

  uint32_t NodeCalled(std::string_view name) {
    const auto [entry, is_new] = graph_.nodes.try_emplace(std::string(name), graph_.names.size());
    if (is_new) graph_.names.emplace_back(name);
    return entry->second;
  }

  absl::Status Statements() {
    while (token_.kind != Token::Kind::kEnd && HasRoom()) {
      LYCEUM_RETURN_IF_ERROR(Statement());
      if (!Accept(";") && token_.kind != Token::Kind::kEnd && !context_.stopped())
        return Unexpected("the end of the line");
    }
    return absl::OkStatus();
  }

  absl::Status Statement() {
    LYCEUM_ASSIGN_OR_RETURN(const Token first, Name());
    if (Accept("->") || Accept("→") || Accept("-->")) return Links(first, false);
    if (Accept("--") || Accept("<->") || Accept("↔")) return Links(first, true);
    if (Accept("(")) return Estimates(first);
    const bool is_start = EqualsIgnoringCase(first.text, "start");
    if (is_start || EqualsIgnoringCase(first.text, "goal") ||
        EqualsIgnoringCase(first.text, "goals")) {
      if (!Accept(":")) Accept("=");
      do {
        LYCEUM_ASSIGN_OR_RETURN(const Token name, Name());
        mentions_.push_back({is_start ? Mention::Role::kStart : Mention::Role::kGoal, name});
      } while (Accept(","));
      return absl::OkStatus();
    }
    if (token_.kind != Token::Kind::kEnd && token_.text != ";") return Unexpected("an arrow");
    NodeCalled(first.text);
    return absl::OkStatus();
  }

  absl::Status Links(const Token& source, bool is_two_way) {
    const uint32_t from = NodeCalled(source.text);
    const auto is_numeral = [](const Token& name) {
      return name.kind == Token::Kind::kWord && NumberIn<int64_t>(name.text).has_value();
    };
    bool is_first = true;
    do {
      LYCEUM_ASSIGN_OR_RETURN(const Token target, Name());
      if (!std::exchange(is_first, false) && is_numeral(target) && !is_numeral(source)) {
        return BadProblem(target.at, "this could be a node or part of a cost",
                          "write a cost as in 'A -> B 1.5', and such a node in quotes");
      }
      double cost = 1;
      const bool is_bracketed = Accept("(");
      if (is_bracketed || Accept(":") || Accept("=") || token_.kind == Token::Kind::kWord) {
        LYCEUM_ASSIGN_OR_RETURN(cost, Number(false));
      }
      if (is_bracketed && !Accept(")")) return Unexpected("')'");
      const uint32_t to = NodeCalled(target.text);
      graph_.links.push_back({from, to, cost});
      if (is_two_way) graph_.links.push_back({to, from, cost});
    } while (Accept(",") && HasRoom());
    return absl::OkStatus();
  }

  absl::Status Estimates(const Token& table_name) {
    std::vector<Graph::Table>& tables = graph_.tables;
    const size_t table =
        std::ranges::find(tables, table_name.text, &Graph::Table::name) - tables.begin();
    if (table == kMaxTables)
      return BadProblem(table_name.at, fmt::format("a graph has at most {} tables", kMaxTables));
    if (table == tables.size()) tables.push_back({std::string(table_name.text)});
    LYCEUM_ASSIGN_OR_RETURN(const Token name, Name());
    if (!Accept(")") || !(Accept("=") || Accept(":"))) return Unexpected("') ='");
    LYCEUM_ASSIGN_OR_RETURN(const double estimate, Number(true));
    mentions_.push_back({Mention::Role::kEstimate, name, table, estimate});
    return absl::OkStatus();
  }

  absl::Status ResolveMentions() {
    for (const auto& [role, name, table, estimate] : mentions_) {
      const auto found = graph_.nodes.find(std::string(name.text));
      if (found == graph_.nodes.end())
        return BadProblem(name.at, fmt::format("no node is called '{}'", name.text),
                          graph_.HintFor(name.text));
      const uint32_t node = found->second;
      if (role == Mention::Role::kGoal) {
        graph_.goals.push_back(node);
      } else if (role == Mention::Role::kStart) {
        if (graph_.start.value_or(node) != node)
          return BadProblem(name.at, "a graph has one start");
        graph_.start = node;
      } else if (graph_.tables[table].estimates.emplace(node, estimate).first->second != estimate) {
        return BadProblem(name.at, "this node already has another estimate");
      }
    }
    return absl::OkStatus();
  }

  std::string_view text_;
  Scanner scanner_;
  Context& context_;
  Token token_;
  Graph graph_;
  std::vector<Mention> mentions_;
};

}  // namespace

std::string Graph::HintFor(std::string_view name) const {
  Suggester suggester(name);
  for (const std::string& known : names) {
    if (EqualsIgnoringCase(known, name)) return fmt::format("did you mean '{}'?", known);
    suggester.Consider(known);
  }
  return suggester.Hint("a node without edges needs a line with its name");
}

absl::StatusOr<Graph> ParseGraph(const SourceText& source, Context& context) {
  return GraphReader(source, context).Read();
}

}  // namespace lyceum::search
