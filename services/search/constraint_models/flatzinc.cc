#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "services/core/errors.h"
#include "services/core/input_limits.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/search/constraint_models/builtins.h"
#include "services/search/constraint_models/formats.h"
#include "services/search/constraint_models/tokens.h"

namespace lyceum::csp {
namespace {

using Shape = Argument::Shape;

// In the order of the enumerations.
constexpr auto kPicks = std::to_array<std::string_view>(
    {"input_order", "first_fail", "anti_first_fail", "smallest", "largest", "occurrence",
     "most_constrained", "max_regret", "dom_w_deg"});
constexpr auto kSplits = std::to_array<std::string_view>(
    {"indomain_min", "indomain_max", "indomain_middle", "indomain_median", "indomain_random",
     "indomain_split", "indomain_reverse_split", "indomain_split_random", "indomain_interval",
     "outdomain_min", "outdomain_max", "outdomain_median", "outdomain_random"});
constexpr size_t kMaxNotes = 20;
constexpr uint64_t kBytesPerOperand = 32;
constexpr std::string_view kNotCompiled = "a MiniZinc model runs with 'minizinc --solver lyceum'";

struct Type {
  std::optional<Value> length;  // Of an array.
  bool is_variable = false;
  bool is_boolean = false;
  bool is_set = false;
  ValueSet domain = ValueSet::All();
};

class Reader {
 public:
  Reader(const SourceText& source, Context& context)
      : tokens_(source, '%', context), context_(context) {}

  absl::StatusOr<Model> Read() && {
    while (!tokens_.AtEnd() && tokens_.text() != "solve") {
      if (tokens_.Accept("predicate")) {
        tokens_.TakeName();
        SkipArguments();
      } else if (tokens_.Accept("constraint")) {
        TakeConstraint();
      } else {
        TakeDeclaration();
      }
      tokens_.Expect(";");
    }
    TakeGoal();
    LYCEUM_RETURN_IF_ERROR(tokens_.status());
    return std::move(model_);
  }

 private:
  void SkipArguments() {
    if (!tokens_.Accept("(")) return;
    for (size_t depth = 1; depth > 0; tokens_.Advance()) {
      if (tokens_.AtEnd()) return tokens_.FailExpecting("')'");
      if (tokens_.text() == "(") ++depth;
      if (tokens_.text() == ")") --depth;
    }
  }

  // `take` gets each name, and may take the arguments that follow.
  template <typename Take>
  void TakeAnnotations(Take take) {
    while (tokens_.Accept("::")) {
      take(tokens_.TakeName());
      SkipArguments();
    }
  }

  Range TakeRange() {
    const Value min = tokens_.TakeNumber();
    tokens_.Expect("..");
    return {min, tokens_.TakeNumber()};
  }

  ValueSet TakeSet() {
    if (!tokens_.Accept("{")) {
      const Range range = TakeRange();
      return {range.min, range.max};
    }
    std::vector<Value> values;
    tokens_.TakeList("}", [&] { values.push_back(tokens_.TakeNumber()); });
    return ValueSet::Of(std::move(values));
  }

  Type TakeType() {
    Type type;
    const Position start = tokens_.position();
    if (tokens_.Accept("array")) {
      tokens_.Expect("[");
      const Range indices = TakeRange();
      if (indices.min != 1) tokens_.Fail(start, "an array's indices start at 1", kNotCompiled);
      type.length = std::max<Value>(indices.max, 0);
      tokens_.Expect("]");
      tokens_.Expect("of");
    }
    type.is_variable = tokens_.Accept("var");
    type.is_set = tokens_.Accept("set");
    if (type.is_set && type.is_variable)
      tokens_.Refuse(start, "set variables; Lyceum has integers and Booleans");
    if (type.is_set) tokens_.Expect("of");
    if (tokens_.text() == "float")
      tokens_.Refuse(start, "floats; Lyceum has integers and Booleans");
    type.is_boolean = tokens_.Accept("bool");
    if (type.is_boolean) {
      type.domain = {0, 1};
    } else if (tokens_.kind() != Tokens::Kind::kName) {
      type.domain = TakeSet();
    } else if (!tokens_.Accept("int")) {
      tokens_.FailExpecting("a declaration, a constraint or 'solve'", kNotCompiled);
    }
    return type;
  }

  Argument TakeNamed() {
    const Position at = tokens_.position();
    const std::string_view name = tokens_.TakeName();
    const auto found = names_.find(name);
    if (found == names_.end()) {
      if (name == "true" || name == "false") return {.operands = {{.constant = name == "true"}}};
      tokens_.Fail(at, fmt::format("'{}' is not declared", name));
      return {.operands = {{}}};
    }
    const Argument& named = named_[found->second];
    if (!tokens_.Accept("[")) {
      Spend(named.operands.size() + named.set.ranges().size());
      return named;
    }
    const Value index = tokens_.TakeNumber();
    tokens_.Expect("]");
    if (named.shape == Shape::kArray && index >= 1 && index <= std::ssize(named.operands))
      return {.operands = {named.operands[index - 1]}};
    tokens_.Fail(at, fmt::format("'{}' has no element {}", name, index));
    return {.operands = {{}}};
  }

  // Anything but the literal of an array.
  Argument TakeBasic() {
    if (tokens_.kind() == Tokens::Kind::kName) return TakeNamed();
    if (tokens_.text() == "{") return {.shape = Shape::kSet, .set = TakeSet()};
    const Value number = tokens_.TakeNumber();
    if (!tokens_.Accept("..")) return {.operands = {{.constant = number}}};
    return {.shape = Shape::kSet, .set = {number, tokens_.TakeNumber()}};
  }

  Operand TakeOperand() {
    const Position at = tokens_.position();
    const Argument item = TakeBasic();
    if (item.shape == Shape::kScalar) return item.operands[0];
    tokens_.Fail(at, "expected a number or a variable, found an array or a set");
    return {};
  }

  Argument TakeArgument() {
    if (!tokens_.Accept("[")) return TakeBasic();
    Argument array = {.shape = Shape::kArray};
    tokens_.TakeList("]", [&] { array.operands.push_back(TakeOperand()); });
    return array;
  }

  // A short file can name a long array many times. False if there is no room.
  bool Spend(size_t operands) {
    operands_ += std::min<uint64_t>(operands, UINT32_MAX);
    context_.ShouldStop(operands);
    return context_.FitsInMemory(operands_ * kBytesPerOperand);
  }

  std::vector<Var> VariablesOf(const Argument& argument) {
    std::vector<Var> variables;
    for (const Operand& each : argument.operands) variables.push_back(VariableFor(each, model_));
    return variables;
  }

  Argument NewVariables(const Type& type, std::string_view name, bool is_auxiliary) {
    Argument made = {.shape = type.length ? Shape::kArray : Shape::kScalar};
    const Value count = type.length.value_or(1);
    for (Value i = 1; i <= count && Spend(8) && !context_.stopped(); ++i) {
      std::string own = Printable(name);
      if (type.length) own += fmt::format("[{}]", i);
      made.operands.push_back({model_.Add({std::move(own), type.domain, is_auxiliary})});
    }
    return made;
  }

  Argument TakeValue(const Type& type, Position at) {
    if (type.is_set && type.length) {  // Only constraints on set variables could use it.
      tokens_.Expect("[");
      tokens_.TakeList("]", [&] { TakeBasic(); });
      return {.shape = Shape::kArray};
    }
    Argument value = TakeArgument();
    if (value.shape != (type.is_set   ? Shape::kSet
                        : type.length ? Shape::kArray
                                      : Shape::kScalar) ||
        (type.length && *type.length != std::ssize(value.operands)))
      tokens_.Fail(at, "the value does not have the declared type or length");
    for (const Operand& operand : value.operands) {
      if (operand.variable.valid()) {
        ValueSet& domain = model_.variables[operand.variable].domain;
        domain = domain.Intersection(type.domain);
      } else if (!type.domain.Has(operand.constant)) {
        model_.constraints.push_back({.kind = Constraint::Kind::kEqual, .constant = 1});
      }
    }
    return value;
  }

  void TakeDeclaration() {
    const Type type = TakeType();
    tokens_.Expect(":");
    const Position at = tokens_.position();
    const std::string_view name = tokens_.TakeName();
    std::optional<std::vector<Range>> index_sets;
    bool is_auxiliary = false;
    TakeAnnotations([&](std::string_view annotation) {
      is_auxiliary |= annotation == "var_is_introduced" || annotation == "is_defined_var";
      if (annotation == "output_var") index_sets.emplace();
      if (annotation != "output_array") return;
      tokens_.Expect("(");
      tokens_.Expect("[");
      index_sets.emplace();
      tokens_.TakeList("]", [&] { index_sets->push_back(TakeIndexSet()); });
      tokens_.Expect(")");
    });
    const bool has_value = tokens_.Accept("=");
    if (!has_value && !type.is_variable) tokens_.FailExpecting("'='", kNotCompiled);
    if (!names_.emplace(name, named_.size()).second)
      tokens_.Fail(at, fmt::format("'{}' is declared twice", name));
    named_.emplace_back();  // So that the name stands for nothing in its own value.
    named_.back().shape = Shape::kSet;
    if (!tokens_.ok()) return;
    named_.back() = has_value ? TakeValue(type, at) : NewVariables(type, name, is_auxiliary);
    if (index_sets)
      Show({Printable(name), VariablesOf(named_.back()), *index_sets, type.is_boolean}, at);
  }

  Range TakeIndexSet() {
    if (!tokens_.Accept("{")) return TakeRange();
    tokens_.Expect("}");
    return {1, 0};
  }

  void Show(Output output, Position at) {
    Sum count = 1;
    for (const Range& range : output.index_sets)
      count = std::min<Sum>(count * std::max<Value>(range.max - range.min + 1, 0), kMaxValue);
    if (count != std::ssize(output.variables))
      tokens_.Fail(at, "the output annotation does not fit the number of values");
    model_.outputs.push_back(std::move(output));
  }

  void TakeConstraint() {
    const Position at = tokens_.position();
    const std::string_view predicate = tokens_.TakeName();
    if (!tokens_.Accept("(")) tokens_.FailExpecting("'('", kNotCompiled);
    arguments_.clear();
    tokens_.TakeList(")", [&] { arguments_.push_back(TakeArgument()); });
    if (!tokens_.ok()) return;
    absl::StatusOr<Constraint> constraint = ConstraintFor(predicate, arguments_, model_);
    if (absl::IsUnimplemented(constraint.status()))
      return tokens_.Refuse(at, MessageOf(constraint.status()));
    if (!constraint.ok()) return tokens_.Fail(at, MessageOf(constraint.status()));
    TakeAnnotations([&](std::string_view annotation) {
      constraint->wants_strength |=
          annotation.starts_with("domain") || annotation.starts_with("bounds");
    });
    model_.constraints.push_back(*std::move(constraint));
  }

  void NoteIgnored(std::string_view annotation) {
    const std::string note = fmt::format("the annotation '{}' is ignored", Printable(annotation));
    if (model_.notes.size() < kMaxNotes && !Contains(model_.notes, note))
      model_.notes.push_back(note);
  }

  template <typename Choice>
  void TakeChoice(std::span<const std::string_view> names, Choice& choice) {
    tokens_.Expect(",");
    const std::string_view name = tokens_.TakeName();
    SkipArguments();
    const auto found = std::ranges::find(names, name == "indomain" ? "indomain_min" : name);
    if (found == names.end()) return NoteIgnored(name);
    choice = static_cast<Choice>(found - names.begin());
  }

  void TakeSearch(std::string_view name, size_t depth) {
    if (depth > kMaxNesting) return tokens_.FailTooDeep();
    if (name != "seq_search" && name != "int_search" && name != "bool_search") {
      if (name != "restart_none") NoteIgnored(name);
      return SkipArguments();
    }
    tokens_.Expect("(");
    if (name == "seq_search") {
      tokens_.Expect("[");
      tokens_.TakeList("]", [&] { TakeSearch(tokens_.TakeName(), depth + 1); });
    } else {
      Phase phase = {VariablesOf(TakeArgument())};
      TakeChoice(kPicks, phase.pick);
      TakeChoice(kSplits, phase.split);
      if (tokens_.Accept(",")) tokens_.TakeName();
      SkipArguments();
      model_.phases.push_back(std::move(phase));
    }
    tokens_.Expect(")");
  }

  void TakeGoal() {
    tokens_.Expect("solve");
    TakeAnnotations([&](std::string_view name) { TakeSearch(name, 0); });
    model_.maximizes = tokens_.Accept("maximize");
    if (model_.maximizes || tokens_.Accept("minimize")) {
      model_.objective = VariableFor(TakeOperand(), model_);
    } else if (!tokens_.Accept("satisfy")) {
      tokens_.FailExpecting("'satisfy', 'minimize' or 'maximize'");
    }
    tokens_.Accept(";");
    if (!tokens_.AtEnd()) tokens_.FailExpecting("nothing after the solve item", kNotCompiled);
  }

  Tokens tokens_;
  Context& context_;
  Model model_;
  absl::flat_hash_map<std::string_view, uint32_t> names_;
  std::vector<Argument> named_;
  std::vector<Argument> arguments_;
  uint64_t operands_ = 0;
};

}  // namespace

bool IsFlatZinc(const SourceText& source) {
  constexpr auto kOpenings =
      std::to_array<std::string_view>({"predicate", "array", "var", "int", "bool", "float", "set",
                                       "constraint", "solve", "include"});
  Context unlimited;
  return Contains(kOpenings, Tokens(source, '%', unlimited).text());
}

absl::StatusOr<Model> ReadFlatZinc(const SourceText& source, Context& context) {
  return Reader(source, context).Read();
}

}  // namespace lyceum::csp
