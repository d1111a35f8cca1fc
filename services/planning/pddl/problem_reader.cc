#include "services/planning/pddl/problem_reader.h"

#include <fmt/core.h>

#include "services/core/row_interner.h"
#include "services/planning/pddl/formula_reader.h"

namespace lyceum::pddl {
namespace {

template <typename Symbol>
void Append(Symbol symbol, std::span<const Term> arguments, GroundTerms<Symbol>& terms) {
  terms.symbols.push_back(symbol);
  for (const Term term : arguments) terms.arguments.Append(term.object);
  terms.arguments.EndRow();
}

class InitialStateReader {
 public:
  explicit InitialStateReader(Vocabulary& vocabulary)
      : task_(vocabulary.task()),
        diagnostics_(vocabulary.diagnostics()),
        reader_(vocabulary, no_variables_) {}

  void Read(const Node& node) {
    if (node.head() == "and") {
      for (const Node& part : node.tail()) Read(part);
    } else if (node.head() == "=") {
      if (reader_.CheckOperands(node, 2)) ReadValue(node.items[1], node.items[2]);
    } else if (node.head() == "not") {
      const auto atom =
          reader_.CheckOperands(node, 1) ? reader_.ReadBasicAtom(node.items[1]) : std::nullopt;
      if (atom && denied_.Intern(Key(atom->predicate, atom->arguments)).second)
        denied_at_.push_back(node.position);
    } else if (node.head() == "at" && node.items.size() == 3 && node.items[2].is_list()) {
      diagnostics_.Unsupported(node.position, "timed initial literals");
    } else if (const std::optional<Atom> atom = reader_.ReadBasicAtom(node)) {
      Append(atom->predicate, atom->arguments, task_.initial_atoms);
    }
  }

  // What is not listed is false anyway, so a (not ...) can only contradict.
  void CheckDenials() {
    const GroundTerms<PredicateId>& atoms = task_.initial_atoms;
    for (size_t i = 0; i < atoms.symbols.size() && !denied_at_.empty(); ++i) {
      std::vector<uint32_t> key = {atoms.symbols[i]};
      key.insert(key.end(), atoms.arguments[i].begin(), atoms.arguments[i].end());
      const uint32_t denial = denied_.Find(key);
      if (denial != IdTable::kNone)
        diagnostics_.Error(denied_at_[denial], "this atom is also listed as true",
                           "remove one of the two");
    }
  }

 private:
  static std::vector<uint32_t> Key(uint32_t symbol, std::span<const Term> arguments) {
    std::vector<uint32_t> key = {symbol};
    for (const Term argument : arguments) key.push_back(argument.object);
    return key;
  }

  void ReadValue(const Node& target, const Node& value) {
    const std::optional<double> number = value.AsNumber();
    if (!number) {
      diagnostics_.Error(value.position, "expected a number, found " + value.Quoted());
    } else if (IsTotalCost(target)) {
      task_.initial_cost = *number;
    } else if (const std::optional<Expression> term = reader_.ReadExpression(target)) {
      Assign(*term, *number, target);
    }
  }

  void Assign(const Expression& term, double number, const Node& target) {
    if (term.kind != Expression::Kind::kFunction) {
      diagnostics_.Error(target.position, "expected (function ...), found " + target.Quoted());
      return;
    }
    const auto [index, is_new] = assigned_.Intern(Key(term.function, term.arguments));
    if (is_new) {
      Append(term.function, term.arguments, task_.valued_terms);
      task_.initial_values.push_back(number);
    } else if (task_.initial_values[index] != number) {
      diagnostics_.Error(
          target.position,
          fmt::format("{} already has the value {}", target.Quoted(), task_.initial_values[index]));
    }
  }

  Task& task_;
  Diagnostics& diagnostics_;
  std::vector<Variable> no_variables_;
  FormulaReader reader_;
  RowInterner<uint32_t> assigned_;
  RowInterner<uint32_t> denied_;
  std::vector<Position> denied_at_;
};

void ReadGoal(const Definition& problem, Vocabulary& vocabulary) {
  const std::vector<const Node*> goals = problem.Sections(":goal");
  if (goals.empty()) {
    vocabulary.diagnostics().Error(problem.position(), "the problem has no (:goal ...)");
  } else if (goals.size() > 1 || goals.front()->tail().size() != 1) {
    vocabulary.diagnostics().Error(goals.back()->position, "expected exactly one goal condition",
                                   "join several with (and ...)");
  } else {
    Task& task = vocabulary.task();
    task.goal = FormulaReader(vocabulary, task.goal_variables).ReadCondition(goals[0]->items[1]);
  }
}

void ReadMetric(const Node& metric, Vocabulary& vocabulary) {
  if (metric.items.size() == 3 && metric.items[1].word == "minimize") {
    const Node& measure = metric.items[2];
    vocabulary.task().minimizes_cost = IsTotalCost(measure);
    // Without durations, total time is the number of steps.
    if (IsTotalCost(measure) || measure.head() == "total-time" || measure.word == "total-time") {
      return;
    }
  }
  vocabulary.diagnostics().Unsupported(metric.position,
                                       "metrics other than (:metric minimize (total-cost))");
}

}  // namespace

void ReadObjects(const Definition& problem, Vocabulary& vocabulary) {
  for (const Node* section : problem.Sections(":objects")) {
    vocabulary.DeclareObjects(section->tail());
  }
}

void ReadProblem(const Definition& problem, Vocabulary& vocabulary, Context& context) {
  Task& task = vocabulary.task();
  problem.CheckSections(
      {":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"},
      vocabulary.diagnostics());
  task.problem_name = problem.name();
  for (const Node* section : problem.Sections(":domain")) {
    if (section->tail().empty() || section->items[1].word == task.domain_name) continue;
    vocabulary.diagnostics().Warning(section->items[1].position,
                                     fmt::format("the problem is for domain {}, not for '{}'",
                                                 section->items[1].Quoted(), task.domain_name));
  }
  InitialStateReader initial_state(vocabulary);
  for (const Node* section : problem.Sections(":init")) {
    for (const Node& node : section->tail()) {
      if (context.ShouldStop(node.items.size() * 10)) return;
      initial_state.Read(node);
    }
  }
  initial_state.CheckDenials();
  ReadGoal(problem, vocabulary);
  for (const Node* metric : problem.Sections(":metric")) ReadMetric(*metric, vocabulary);
}

}  // namespace lyceum::pddl
