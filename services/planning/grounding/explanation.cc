#include "services/planning/grounding/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace lyceum::planning {
namespace {

using pddl::Condition;
using pddl::ObjectId;

constexpr size_t kMaxChain = 12;

// An atom in which an invalid id stands for any object.
struct Pattern {
  pddl::PredicateId predicate;
  std::vector<ObjectId> arguments;
  bool negated = false;

  bool operator==(const Pattern&) const = default;
};

struct Supplier {
  std::string name;
  std::optional<Pattern> missing;
};

class Explainer {
 public:
  explicit Explainer(const Database& database) : database_(database), task_(database.task) {}

  std::string Explain() const {
    std::optional<Pattern> link =
        FirstUnreachable(task_.goal, std::vector<ObjectId>(task_.goal_variables.size()));
    if (!link) return "the goal is false in every reachable state, even if nothing is ever deleted";
    std::string text = fmt::format("the goal {} is unreachable:", Spell(*link));
    std::vector<Pattern> chain;
    while (link && chain.size() < kMaxChain && !Contains(chain, *link)) {
      chain.push_back(*link);
      if (link->negated)
        return fmt::format("{}\n{} is false at the start, and no action deletes the atom", text,
                           Spell(*link));
      const std::vector<Supplier> suppliers = SuppliersOf(*link);
      if (suppliers.empty()) {
        return fmt::format("{}\n{} is not in the initial state, and no action adds it", text,
                           Spell(*link));
      }
      const Supplier& shown = *std::ranges::max_element(suppliers, {}, [&](const Supplier& each) {
        return each.missing ? (Contains(chain, *each.missing) ? 1 : 2) : 0;
      });
      text += fmt::format("\n{} {} {}, {}", Spell(*link),
                          suppliers.size() == 1 ? "comes only from" : "could come from", shown.name,
                          shown.missing ? "which needs " + Spell(*shown.missing)
                                        : "whose conditions never hold together");
      link = shown.missing;
    }
    return link && Contains(chain, *link)
               ? text + "\nso each waits for another, and none is in the initial state"
               : text;
  }

 private:
  std::optional<Pattern> FirstUnreachable(const Condition& condition, Tuple binding) const {
    for (const Condition& part : Conjuncts(condition)) {
      if (part.kind != Condition::Kind::kAtom) continue;
      Pattern pattern{part.atom.predicate, {}, part.negated};
      Substitute(part.atom.arguments, binding, pattern.arguments);
      if (!IsReachable(pattern)) return pattern;
    }
    return std::nullopt;
  }

  bool IsReachable(const Pattern& pattern) const {
    const Relation& relation = database_.relations[pattern.predicate];
    if (pattern.negated)
      return !database_.IsAlwaysTrue(pattern.predicate, relation.Find(pattern.arguments));
    if (!Contains(pattern.arguments, ObjectId())) {
      return relation.Find(pattern.arguments) != Relation::kNoRow;
    }
    for (uint32_t row = 0; row < relation.size(); ++row) {
      const auto agree = [](ObjectId wanted, ObjectId had) {
        return !wanted.valid() || wanted == had;
      };
      if (std::ranges::equal(pattern.arguments, relation[row], agree)) return true;
    }
    return false;
  }

  std::vector<Supplier> SuppliersOf(const Pattern& pattern) const {
    std::vector<Supplier> suppliers;
    for (const pddl::ActionSchema& action : task_.actions) {
      for (const pddl::Effect& effect : action.effects) {
        for (const pddl::Atom& atom : effect.adds) {
          const auto binding = Unify(atom, pattern, action.variables);
          if (!binding) continue;
          const auto missing = FirstUnreachable(action.precondition, *binding);
          suppliers.push_back(
              {task_.Spell(action.name, Tuple(*binding).first(action.parameter_count)),
               missing ? missing : FirstUnreachable(effect.condition, *binding)});
        }
      }
    }
    for (const pddl::DerivationRule& rule : task_.rules) {
      if (rule.head != pattern.predicate) continue;
      std::vector<ObjectId> binding = pattern.arguments;
      binding.resize(rule.variables.size());
      suppliers.push_back({"a rule", FirstUnreachable(rule.body, binding)});
    }
    return suppliers;
  }

  std::optional<std::vector<ObjectId>> Unify(const pddl::Atom& atom, const Pattern& pattern,
                                             std::span<const pddl::Variable> variables) const {
    if (atom.predicate != pattern.predicate) return std::nullopt;
    std::vector<ObjectId> binding(variables.size());
    for (size_t i = 0; i < atom.arguments.size(); ++i) {
      const pddl::Term term = atom.arguments[i];
      const ObjectId wanted = pattern.arguments[i];
      if (!wanted.valid() || term.Under(binding) == wanted) continue;
      if (term.Under(binding).valid() || !task_.HasType(wanted, variables[term.variable].type)) {
        return std::nullopt;
      }
      binding[term.variable] = wanted;
    }
    return binding;
  }

  std::string Spell(const Pattern& pattern) const {
    const std::string atom =
        task_.Spell(task_.predicates[pattern.predicate].name, pattern.arguments);
    return pattern.negated ? "(not " + atom + ")" : atom;
  }

  const Database& database_;
  const pddl::Task& task_;
};

}  // namespace

std::string ExplainUnreachableGoal(const Database& database) {
  return Explainer(database).Explain();
}

}  // namespace lyceum::planning
