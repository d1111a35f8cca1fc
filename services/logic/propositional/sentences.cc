// Reads sentences by recursive descent. One ends at a full stop, a semicolon, or the end of a line
// after which it does not go on.
#include <fmt/core.h>

#include <charconv>

#include "absl/container/flat_hash_map.h"
#include "services/core/diagnostics.h"
#include "services/core/errors.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/core/words.h"
#include "services/logic/propositional/lexer.h"
#include "services/logic/propositional/theory.h"

namespace lyceum::sat {
namespace {

using enum Token::Kind;
using Parsed = absl::StatusOr<uint32_t>;

class SentenceReader {
 public:
  SentenceReader(const SourceText& source, Theory& theory, Context& context)
      : lexer_(source), token_(lexer_.Next()), theory_(theory), context_(context) {
    for (size_t i = 0; i < theory.names.size(); ++i) numbers_[theory.names[i]] = i + 1;
  }

  absl::StatusOr<std::vector<uint32_t>> Read() {
    std::vector<uint32_t> sentences;
    do {
      LYCEUM_ASSIGN_OR_RETURN(sentences.emplace_back(), Equivalence(0));
      if (!Accept(kStop) && token_.kind != kEnd && !token_.starts_line)
        return Unexpected("a connective or the end of the sentence");
    } while (token_.kind != kEnd && !context_.ShouldStop(100));
    return sentences;
  }

 private:
  absl::Status Refuse(const std::string& message, std::string_view hint = "") const {
    Diagnostics diagnostics;
    diagnostics.Error(token_.at, message, hint);
    return diagnostics.ToStatus(kInvalidFormula);
  }

  absl::Status Unexpected(std::string_view wanted) const {
    if (Printable(token_.text) != token_.text && token_.kind == kUnknown)
      return Refuse("this has a character that cannot be printed", "save the file as UTF-8");
    const std::string found = token_.kind == kEnd ? "the end" : Quoted(token_.text);
    return Refuse(fmt::format("expected {}, not {}", wanted, found),
                  "the connectives are ! & xor | -> <->, and a comment starts with #");
  }

  bool Accept(Token::Kind kind) {
    if (token_.kind != kind) return false;
    token_ = lexer_.Next();
    return true;
  }

  uint32_t Add(Formula::Kind kind, std::vector<uint32_t> parts, int variable = 0) {
    theory_.formulas.push_back({kind, variable, std::move(parts)});
    return theory_.formulas.size() - 1;
  }

  Parsed Equivalence(size_t depth) {
    Parsed left = Implication(depth);
    if (!left.ok() || !Accept(kIff)) return left;
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t right, Equivalence(depth + 1));
    return Add(Formula::Kind::kIff, {*left, right});
  }

  Parsed Implication(size_t depth) {
    Parsed left = Series(kOr, Formula::Kind::kOr, [&] { return Difference(depth); });
    if (!left.ok() || !Accept(kImplies)) return left;
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t right, Implication(depth + 1));
    return Add(Formula::Kind::kImplies, {*left, right});
  }

  Parsed Difference(size_t depth) {
    Parsed left = Series(kAnd, Formula::Kind::kAnd, [&] { return Operand(depth); });
    if (!left.ok() || !Accept(kXor)) return left;
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t right, Difference(depth + 1));
    return Add(Formula::Kind::kNot, {Add(Formula::Kind::kIff, {*left, right})});
  }

  template <typename ReadPart>
  Parsed Series(Token::Kind sign, Formula::Kind kind, ReadPart read_part) {
    Parsed first = read_part();
    if (!first.ok() || token_.kind != sign) return first;
    std::vector<uint32_t> parts = {*first};
    while (Accept(sign)) {
      LYCEUM_ASSIGN_OR_RETURN(parts.emplace_back(), read_part());
    }
    return Add(kind, std::move(parts));
  }

  Parsed Operand(size_t depth) {
    if (depth > kMaxNesting)
      return Refuse(fmt::format("a sentence nests at most {} deep", kMaxNesting));
    if (Accept(kTrue)) return Add(Formula::Kind::kTrue, {});
    if (Accept(kFalse)) return Add(Formula::Kind::kNot, {Add(Formula::Kind::kTrue, {})});
    if (Accept(kNot)) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t part, Operand(depth + 1));
      return Add(Formula::Kind::kNot, {part});
    }
    if (Accept(kOpen)) {
      Parsed inner = Equivalence(depth + 1);
      return !inner.ok() || Accept(kClose) ? inner : Unexpected("a connective or ')'");
    }
    if (token_.kind != kName) return Unexpected("a variable");
    LYCEUM_ASSIGN_OR_RETURN(const int variable, Variable(token_.text));
    Accept(kName);
    return Add(Formula::Kind::kVariable, {}, variable);
  }

  absl::StatusOr<int> Variable(std::string_view name) {
    if (theory_.is_dimacs) {
      int number = 0;
      const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
      if (end == name.data() + name.size() && number >= 1 && number <= theory_.variables)
        return number;
      return Refuse(fmt::format("the file's variables are the numbers 1 to {}", theory_.variables));
    }
    if (name == "0" || name == "1")
      return Refuse("this could be a constant or a variable", "write true, false or a name");
    if (name.size() > kMaxTokenBytes || theory_.variables == kMaxVariables) {
      return Refuse(fmt::format("there are at most {} variables, with names of up to {} bytes",
                                kMaxVariables, kMaxTokenBytes));
    }
    const auto [entry, is_new] = numbers_.try_emplace(std::string(name), theory_.variables + 1);
    if (is_new) {
      theory_.names.emplace_back(name);
      ++theory_.variables;
    }
    return entry->second;
  }

  Lexer lexer_;
  Token token_;
  Theory& theory_;
  Context& context_;
  absl::flat_hash_map<std::string, int> numbers_;
};

}  // namespace

absl::StatusOr<std::vector<uint32_t>> ReadSentences(const SourceText& source, Theory& theory,
                                                    Context& context) {
  return SentenceReader(source, theory, context).Read();
}

}  // namespace lyceum::sat
