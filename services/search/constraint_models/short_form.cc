#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "services/core/errors.h"
#include "services/core/input_limits.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/search/constraint_models/formats.h"
#include "services/search/constraint_models/formula.h"
#include "services/search/constraint_models/tokens.h"

namespace lyceum::csp {
namespace {

using enum Step::Does;

enum class Type : uint8_t { kNumeric, kSymbolic, kTruth };

struct Operator {
  std::string_view text;
  int strength;
  Step::Does does;
};

constexpr int kComparing = 5;
constexpr int kRaising = 8;
constexpr auto kOperators = std::to_array<Operator>(
    {{"<->", 1, kEquivalent}, {"->", 2, kImplies},  {"or", 3, kOr},      {"\\/", 3, kOr},
     {"and", 4, kAnd},        {"/\\", 4, kAnd},     {"=", 5, kEqual},    {"==", 5, kEqual},
     {"!=", 5, kNotEqual},    {"<>", 5, kNotEqual}, {"≠", 5, kNotEqual}, {"<", 5, kLess},
     {"<=", 5, kAtMost},      {"≤", 5, kAtMost},    {">", 5, kGreater},  {">=", 5, kAtLeast},
     {"≥", 5, kAtLeast},      {"+", 6, kPlus},      {"-", 6, kMinus},    {"*", 7, kTimes},
     {"div", 7, kDivide},     {"mod", 7, kModulo},  {"^", 8, kPower}});

class Reader {
 public:
  Reader(const SourceText& source, Context& context)
      : tokens_(source, '#', context), context_(context) {}

  absl::StatusOr<Model> Read() && {
    while (!tokens_.AtEnd()) {
      TakeStatement();
      if (!tokens_.Accept(";") && !tokens_.Accept(".") && !tokens_.AtEnd() && !tokens_.StartsLine())
        tokens_.FailExpecting("an operator or a new line");
    }
    if (model_.outputs.empty()) tokens_.FailExpecting("a declaration such as 'X, Y in 1..9'");
    LYCEUM_RETURN_IF_ERROR(tokens_.status());
    return std::move(model_);
  }

 private:
  // The present token as a keyword: those may be in any case, unless they are declared as names.
  std::string Word() const {
    std::string word(tokens_.text());
    return variables_.contains(word) || symbols_.contains(word) ? "" : absl::AsciiStrToLower(word);
  }

  bool AcceptWord(std::initializer_list<std::string_view> spellings) {
    if (!Contains(spellings, Word())) return false;
    tokens_.Advance();
    return true;
  }

  template <typename Result>
  Result Checked(absl::StatusOr<Result> result, Position at) {
    if (result.ok()) return *std::move(result);
    tokens_.Fail(at, MessageOf(result.status()));
    return {};
  }

  // Whether names follow, with commas between them, and then the word 'in'.
  bool NamesAreIn(bool in_brackets) const {
    Tokens ahead = tokens_;
    if (in_brackets && !ahead.Accept("(")) return false;
    do {
      if (ahead.kind() != Tokens::Kind::kName) return false;
      ahead.Advance();
    } while (ahead.Accept(","));
    if (in_brackets && !ahead.Accept(")")) return false;
    return absl::AsciiStrToLower(std::string(ahead.text())) == "in" || ahead.text() == "∈" ||
           ahead.text() == ":";
  }

  void TakeStatement() {
    const Position at = tokens_.position();
    if (tokens_.kind() == Tokens::Kind::kName && NamesAreIn(false)) return TakeDeclaration();
    if (tokens_.text() == "(" && NamesAreIn(true)) return TakeTable();
    if (AcceptWord({"alldifferent", "all_different", "alldiff"})) return TakeAllDifferent();
    const bool maximizes = AcceptWord({"maximize", "maximise"});
    if (maximizes || AcceptWord({"minimize", "minimise"})) return TakeObjective(maximizes, at);
    formula_.clear();
    if (TakeFormula(0) != Type::kTruth) tokens_.FailExpecting("a comparison such as '=' or '!='");
    if (tokens_.ok())
      model_.constraints.push_back(Checked(Assertion(formula_, model_, context_), at));
  }

  ValueSet TakeDomain(bool& is_symbolic) {
    if (!tokens_.Accept("{")) {
      const Value min = tokens_.TakeNumber();
      tokens_.Expect("..");
      return {min, tokens_.TakeNumber()};
    }
    std::vector<Value> values;
    is_symbolic = tokens_.kind() == Tokens::Kind::kName;
    tokens_.TakeList("}", [&] {
      if (!is_symbolic) return values.push_back(tokens_.TakeNumber());
      if (variables_.contains(tokens_.text()))
        tokens_.FailExpecting("a value that no variable is named as");
      const auto [symbol, is_new] = symbols_.emplace(tokens_.TakeName(), symbols_.size());
      if (is_new) model_.symbols.push_back(Printable(symbol->first));
      values.push_back(symbol->second);
    });
    return ValueSet::Of(std::move(values));
  }

  // For a variable that is already declared, it is a constraint.
  void TakeDeclaration() {
    const Position at = tokens_.position();
    std::vector<std::string_view> names;
    do {
      names.push_back(tokens_.TakeName());
    } while (tokens_.Accept(","));
    tokens_.Advance();
    bool is_symbolic = false;
    const ValueSet domain = TakeDomain(is_symbolic);
    if (domain.empty()) tokens_.Fail(at, "the domain is empty");
    for (const std::string_view name : names) {
      const auto [found, is_new] = variables_.emplace(name, Var(model_.variables.size()));
      if (is_new) {
        model_.Add({Printable(name), domain, false, is_symbolic});
        model_.outputs.push_back({Printable(name), {found->second}});
      } else {
        model_.constraints.push_back(
            {.kind = Constraint::Kind::kMember, .variables = {found->second}, .set = domain});
      }
      if (symbols_.contains(name) || model_.variables[found->second].is_symbolic != is_symbolic)
        tokens_.Fail(at, fmt::format("'{}' already stands for something of another kind", name));
    }
  }

  void TakeTable() {
    Constraint table = {.kind = Constraint::Kind::kTable};
    tokens_.Advance();
    tokens_.TakeList(")", [&] {
      const auto found = variables_.find(tokens_.text());
      if (found == variables_.end()) return FailOnName();
      table.variables.push_back(found->second);
      tokens_.Advance();
    });
    tokens_.Advance();
    tokens_.Expect("{");
    tokens_.TakeList("}", [&] {
      for (size_t i = 0; i < table.variables.size(); ++i) {
        tokens_.Expect(i == 0 ? "(" : ",");
        if (!model_.variables[table.variables[i]].is_symbolic) {
          table.numbers.push_back(tokens_.TakeNumber());
        } else if (symbols_.contains(tokens_.text())) {
          table.numbers.push_back(symbols_[tokens_.TakeName()]);
        } else {
          return FailOnName();
        }
      }
      tokens_.Expect(")");
    });
    model_.constraints.push_back(std::move(table));
  }

  void TakeAllDifferent() {
    Constraint constraint = {.kind = Constraint::Kind::kAllDifferent};
    std::optional<Type> first_type;
    tokens_.Expect("(");
    const bool is_array = tokens_.Accept("[");  // As MiniZinc has it.
    tokens_.TakeList(is_array ? "]" : ")", [&] {
      const Position at = tokens_.position();
      formula_.clear();
      const Type type = TakeInner();
      if (!first_type) first_type = type;
      if (type != first_type) tokens_.Fail(at, "this is of another kind than the first");
      if (!tokens_.ok()) return;
      const Shifted item = Checked(ValueOf(formula_, model_, context_), at);
      constraint.variables.push_back(item.variable);
      constraint.numbers.push_back(item.offset);
    });
    if (is_array) tokens_.Expect(")");
    model_.constraints.push_back(std::move(constraint));
  }

  void TakeObjective(bool maximizes, Position at) {
    if (model_.objective.valid()) tokens_.Fail(at, "a model has one objective at most");
    formula_.clear();
    RequireNumber(TakeFormula(0), at);
    if (!tokens_.ok()) return;
    const Shifted value = Checked(ValueOf(formula_, model_, context_), at);
    if (!tokens_.ok()) return;
    const ValueSet domain = model_.DomainOf(value.variable).Mapped(1, value.offset);
    model_.objective = model_.Add({"_objective", domain, true});
    model_.maximizes = maximizes;
    model_.constraints.push_back(
        {Constraint::Kind::kEqual, {model_.objective, value.variable}, {1, -1}, value.offset});
    model_.outputs.push_back({"_objective", {model_.objective}});
  }

  void FailOnName() {
    Suggester suggester(tokens_.text());
    for (const Output& output : model_.outputs) suggester.Consider(output.name);
    for (const std::string& symbol : model_.symbols) suggester.Consider(symbol);
    tokens_.FailExpecting("a declared name", suggester.Hint("declare it first, as in 'X in 1..9'"));
  }

  // A truth counts as 0 or 1.
  void RequireNumber(Type type, Position at) {
    if (type == Type::kSymbolic)
      tokens_.Fail(at, "a named value is no number", "compare it with '=' or '!='");
  }

  // In brackets, where a new line does not end it.
  Type TakeInner() {
    ++brackets_;
    const Type type = TakeFormula(0);
    --brackets_;
    return type;
  }

  Type TakeCall(Step::Does does) {
    const Position at = tokens_.position();
    tokens_.Expect("(");
    RequireNumber(TakeInner(), at);
    if (does == kDistance) formula_.insert(formula_.end(), {{kNumber}, {kDistance}});
    while (does != kDistance && tokens_.Accept(",")) {
      RequireNumber(TakeInner(), at);
      formula_.push_back({does});
    }
    tokens_.Expect(")");
    return Type::kNumeric;
  }

  Type TakeOperand() {
    const Position at = tokens_.position();
    if (const auto found = variables_.find(tokens_.text()); found != variables_.end()) {
      tokens_.Advance();
      formula_.push_back({kVariable, found->second});
      return model_.variables[found->second].is_symbolic ? Type::kSymbolic : Type::kNumeric;
    }
    if (symbols_.contains(tokens_.text())) {
      formula_.push_back({kNumber, symbols_[tokens_.TakeName()]});
      return Type::kSymbolic;
    }
    if (AcceptWord({"abs"})) return TakeCall(kDistance);
    if (AcceptWord({"min"})) return TakeCall(kMin);
    if (AcceptWord({"max"})) return TakeCall(kMax);
    if (const bool is_bar = tokens_.Accept("|"); is_bar || tokens_.Accept("(")) {
      const Type type = TakeInner();
      tokens_.Expect(is_bar ? "|" : ")");
      if (!is_bar) return type;
      RequireNumber(type, at);
      formula_.insert(formula_.end(), {{kNumber}, {kDistance}});
      return Type::kNumeric;
    }
    if (const bool is_not = AcceptWord({"not"}); is_not || tokens_.Accept("-")) {
      formula_.push_back({kNumber});
      RequireNumber(TakeFormula(is_not ? kComparing : kRaising), at);
      formula_.push_back({is_not ? kEqual : kMinus});
      return is_not ? Type::kTruth : Type::kNumeric;
    }
    if (tokens_.kind() == Tokens::Kind::kName) FailOnName();
    formula_.push_back({kNumber, tokens_.TakeNumber()});
    return Type::kNumeric;
  }

  // With the operators of at least this strength.
  Type TakeFormula(int strength) {
    if (++depth_ > kMaxNesting) tokens_.FailTooDeep();
    Type left = TakeOperand();
    bool has_compared = false;
    while (true) {
      // A line that starts with a minus is a statement of its own.
      if (brackets_ == 0 && tokens_.text() == "-" && tokens_.StartsLine()) break;
      if (tokens_.text() == "/" || tokens_.text() == "%")
        tokens_.FailExpecting("an operator", "write 'div' to divide, and 'mod' for the remainder");
      const auto* found = std::ranges::find(kOperators, Word(), &Operator::text);
      if (found == kOperators.end() || found->strength < strength) break;
      const Position at = tokens_.position();
      if (std::exchange(has_compared, found->strength == kComparing) && has_compared)
        tokens_.Fail(at, "comparisons do not chain", "write 'X < Y and Y < Z'");
      tokens_.Advance();
      const bool groups_right = found->does == kPower || found->does == kImplies;
      const Type right = TakeFormula(found->strength + (groups_right ? 0 : 1));
      if (left != right || (found->does != kEqual && found->does != kNotEqual)) {
        RequireNumber(left, at);
        RequireNumber(right, at);
      }
      formula_.push_back({found->does});
      left = found->strength <= kComparing ? Type::kTruth : Type::kNumeric;
    }
    --depth_;
    return left;
  }

  Tokens tokens_;
  Context& context_;
  Model model_;
  absl::flat_hash_map<std::string_view, Var> variables_;
  absl::flat_hash_map<std::string_view, Value> symbols_;
  Formula formula_;
  size_t depth_ = 0;
  size_t brackets_ = 0;
};

}  // namespace

absl::StatusOr<Model> ReadShortForm(const SourceText& source, Context& context) {
  return Reader(source, context).Read();
}

}  // namespace lyceum::csp
