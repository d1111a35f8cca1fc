#include "tests/services/planning/random_task.h"

#include <fmt/core.h>

#include <set>

namespace lyceum::planning {
namespace {

// Objects o0 and o1 are "small", and o2 is not. Predicate 0 is static, and the last two are
// derived.
constexpr int kObjects = 3;
constexpr std::array kArities = {2, 0, 0, 1, 1, 1, 2};
constexpr int kFirstDerived = 5;
constexpr int kPredicates = kArities.size();
constexpr RandomTask::State kBasicBits = (RandomTask::State{1} << (9 * kFirstDerived)) - 1;

int Arity(int predicate) { return kArities.at(static_cast<size_t>(predicate)); }
int Value(int term, const RandomTask::Binding& binding) {
  return term < 0 ? -1 - term : binding.at(static_cast<size_t>(term));
}
std::string SpellTerm(int term) {
  return term < 0 ? fmt::format(" o{}", -1 - term) : fmt::format(" ?v{}", term);
}
std::string Declare(int variable, int range) {
  return fmt::format("?v{} - {} ", variable, range == kObjects ? "object" : "small");
}

}  // namespace

RandomTask::RandomTask(uint32_t seed) : random_(seed) {
  for (int head = kFirstDerived; head < kPredicates; ++head) {
    for (int i = Draw(2); i < 2; ++i)
      rules_.push_back({head, DrawFormula(2, Arity(head), head + 1, head)});
  }
  for (int i = Draw(3); i < 6; ++i) actions_.push_back(DrawAction());
  for (int i = Draw(6); i < 8; ++i)
    initial_ |= BitOf(DrawAtom(0, Draw(2) * (kFirstDerived - 1), 0), {});
  for (int tries = 0; tries == 0 || (tries < 5 && IsGoal(initial_)); ++tries) {
    goal_ = {"and", {}, 0, {DrawFormula(Draw(3), 0, kPredicates, kPredicates)}};
    for (int i = Draw(3); i < 3; ++i)
      goal_.parts.push_back({"", DrawAtom(1, kFirstDerived - 1, 0)});
  }
}

RandomTask::Atom RandomTask::DrawAtom(int first_predicate, int last_predicate, int variables) {
  Atom atom{first_predicate + Draw(last_predicate - first_predicate + 1)};
  for (int& term : atom.terms)
    term = variables > 0 && Draw(5) > 0 ? Draw(variables) : -1 - Draw(kObjects);
  return atom;
}

RandomTask::Formula RandomTask::DrawFormula(int depth, int variables, int predicates,
                                            int monotone_from) {
  constexpr std::array kHeads = {"",    "",    "",   "=",     "not",    "not",
                                 "and", "and", "or", "imply", "exists", "forall"};
  Formula formula{kHeads.at(static_cast<size_t>(Draw(depth == 0 ? 6 : kHeads.size())))};
  formula.atom = DrawAtom(0, predicates - 1, variables);
  if (formula.head == "not" || formula.head == "imply") {
    formula.parts.push_back(
        DrawFormula(std::max(depth - 1, 0), variables, monotone_from, monotone_from));
  }
  if (formula.head == "exists" || formula.head == "forall") formula.range = 2 + Draw(2);
  const size_t count =
      formula.range > 0
          ? 1
          : (formula.head == "and" || formula.head == "or" || formula.head == "imply" ? 2 : 0);
  while (formula.parts.size() < count) {
    formula.parts.push_back(
        DrawFormula(depth - 1, variables + (formula.range > 0 ? 1 : 0), predicates, monotone_from));
  }
  return formula;
}

RandomTask::Action RandomTask::DrawAction() {
  Action action;
  const int parameters = Draw(3);
  for (int i = 0; i < parameters; ++i) action.ranges.push_back(2 + Draw(2));
  action.precondition = DrawFormula(Draw(4), parameters, kPredicates, kPredicates);
  for (int i = Draw(3); i < 4; ++i) {
    Effect& effect = action.effects.emplace_back(Effect{.range = Draw(6) == 0 ? 2 + Draw(2) : 0});
    const int variables = parameters + (effect.range > 0 ? 1 : 0);
    effect.condition =
        Draw(4) == 0 ? DrawFormula(Draw(3), variables, kPredicates, kPredicates) : Formula{"and"};
    effect.atom = DrawAtom(1, kFirstDerived - 1, variables);
    effect.adds = Draw(2) == 0;
    effect.cost = Draw(4) * 0.5;
  }
  return action;
}

std::string RandomTask::Spell(const Atom& atom) {
  std::string text = fmt::format("(p{}", atom.predicate);
  for (int i = 0; i < Arity(atom.predicate); ++i)
    text += SpellTerm(atom.terms.at(static_cast<size_t>(i)));
  return text + ")";
}

std::string RandomTask::Spell(const Formula& formula, int variables) {
  if (formula.head.empty()) return Spell(formula.atom);
  std::string text = "(" + formula.head;
  if (formula.head == "=")
    text += SpellTerm(formula.atom.terms[0]) + SpellTerm(formula.atom.terms[1]);
  if (formula.range > 0) text += " (" + Declare(variables++, formula.range) + ")";
  for (const Formula& part : formula.parts) text += " " + Spell(part, variables);
  return text + ")";
}

std::string RandomTask::Spell(const Action& action, size_t index) {
  std::string parameters;
  int variables = 0;
  for (const int range : action.ranges) parameters += Declare(variables++, range);
  std::string effects;
  for (const Effect& effect : action.effects) {
    const std::string when = fmt::format(
        "(when {} (and {}{}{} (increase (total-cost) {})))",
        Spell(effect.condition, variables + (effect.range > 0 ? 1 : 0)), effect.adds ? "" : "(not ",
        Spell(effect.atom), effect.adds ? "" : ")", effect.cost);
    effects += "\n  " + (effect.range > 0 ? fmt::format("(forall ({}) {})",
                                                        Declare(variables, effect.range), when)
                                          : when);
  }
  return fmt::format("(:action a{} :parameters ({}) :precondition {} :effect (and {}))\n", index,
                     parameters, Spell(action.precondition, variables), effects);
}

std::string RandomTask::Spell(const Step& step) {
  std::string text = fmt::format("(a{}", step.action);
  for (const int object : step.arguments) text += SpellTerm(-1 - object);
  return text + ")";
}

test::TaskText RandomTask::Text() const {
  std::string domain =
      "(define (domain d) (:types small) (:constants o0 o1 - small o2)\n(:predicates ";
  std::string initial;
  for (int predicate = 0; predicate < kPredicates; ++predicate) {
    domain += Spell(Atom{predicate, {0, 1}});
    for (int i = 0; i < kObjects * kObjects; ++i) {
      const Atom atom{predicate, {-1 - i % kObjects, -1 - i / kObjects}};
      if ((initial_ & BitOf(atom, {})) != 0) initial += Spell(atom);
    }
  }
  domain += ")\n";
  for (const Rule& rule : rules_) {
    domain += fmt::format("(:derived {} {})\n", Spell(Atom{rule.head, {0, 1}}),
                          Spell(rule.body, Arity(rule.head)));
  }
  for (size_t i = 0; i < actions_.size(); ++i) domain += Spell(actions_[i], i);
  return {domain + ")",
          fmt::format("(define (problem p) (:init {}) (:goal {}) (:metric minimize (total-cost)))",
                      initial, Spell(goal_, 0))};
}

RandomTask::State RandomTask::BitOf(const Atom& atom, const Binding& binding) {
  const int first = Arity(atom.predicate) > 0 ? Value(atom.terms[0], binding) : 0;
  const int second = Arity(atom.predicate) > 1 ? Value(atom.terms[1], binding) : 0;
  return State{1} << (9 * atom.predicate + kObjects * first + second);
}

bool RandomTask::Holds(const Formula& formula, State state, Binding& binding) {
  const std::string& head = formula.head;
  if (head.empty()) return (state & BitOf(formula.atom, binding)) != 0;
  if (head == "=")
    return Value(formula.atom.terms[0], binding) == Value(formula.atom.terms[1], binding);
  if (head == "not") return !Holds(formula.parts[0], state, binding);
  if (head == "imply")
    return !Holds(formula.parts[0], state, binding) || Holds(formula.parts[1], state, binding);
  const bool needs_all = head == "and" || head == "forall";
  for (int i = 0; i < (formula.range > 0 ? formula.range : std::ssize(formula.parts)); ++i) {
    if (formula.range > 0) binding.push_back(i);
    const bool holds =
        Holds(formula.parts[formula.range > 0 ? 0 : static_cast<size_t>(i)], state, binding);
    if (formula.range > 0) binding.pop_back();
    if (holds != needs_all) return holds;
  }
  return needs_all;
}

RandomTask::State RandomTask::WithDerived(State state) const {
  for (int head = kFirstDerived; head < kPredicates; ++head) {
    for (State before = ~state; std::exchange(before, state) != state;) {
      for (const Rule& rule : rules_) {
        for (int i = 0;
             rule.head == head && i < (Arity(head) == 1 ? kObjects : kObjects * kObjects); ++i) {
          Binding binding = {i % kObjects, i / kObjects};
          binding.resize(static_cast<size_t>(Arity(head)));
          if (Holds(rule.body, state, binding)) state |= BitOf({head, {0, 1}}, binding);
        }
      }
    }
  }
  return state;
}

bool RandomTask::IsGoal(State state) const {
  Binding binding;
  return Holds(goal_, WithDerived(state), binding);
}

std::vector<RandomTask::Step> RandomTask::AllSteps() const {
  std::vector<Step> steps;
  for (size_t i = 0; i < actions_.size(); ++i) {
    int count = 1;
    for (const int range : actions_[i].ranges) count *= range;
    while (count-- > 0) {
      Step& step = steps.emplace_back(Step{i});
      int rest = count;
      for (const int range : actions_[i].ranges)
        step.arguments.push_back(std::exchange(rest, rest / range) % range);
    }
  }
  return steps;
}

std::optional<RandomTask::Result> RandomTask::Apply(State state, const Step& step) const {
  return ApplyToDerived(WithDerived(state), step);
}

std::optional<RandomTask::Result> RandomTask::ApplyToDerived(State derived,
                                                             const Step& step) const {
  Binding binding = step.arguments;
  if (!Holds(actions_[step.action].precondition, derived, binding)) return std::nullopt;
  State added = 0;
  State deleted = 0;
  double cost = 0;
  for (const Effect& effect : actions_[step.action].effects) {
    for (int object = 0; object < std::max(effect.range, 1); ++object) {
      binding = step.arguments;
      if (effect.range > 0) binding.push_back(object);
      if (!Holds(effect.condition, derived, binding)) continue;
      (effect.adds ? added : deleted) |= BitOf(effect.atom, binding);
      cost += effect.cost;
    }
  }
  return Result{(derived & kBasicBits & ~deleted) | added, cost};
}

std::optional<double> RandomTask::CheapestCost() const {
  const std::vector<Step> steps = AllSteps();
  std::set<std::pair<double, State>> open = {{0, initial_}};
  std::set<State> closed;
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!closed.insert(state).second) continue;
    if (IsGoal(state)) return cost;
    const State derived = WithDerived(state);
    for (const Step& step : steps) {
      if (const auto next = ApplyToDerived(derived, step))
        open.emplace(cost + next->cost, next->state);
    }
  }
  return std::nullopt;
}

}  // namespace lyceum::planning
