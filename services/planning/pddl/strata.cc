#include "services/planning/pddl/strata.h"

#include <fmt/core.h>

#include "services/core/components.h"

namespace lyceum::pddl {
namespace {

// Evaluating a derived atom recurses through the rules of all lower strata.
constexpr size_t kMaxUnfoldedNesting = 2000;

size_t UnfoldedNesting(const Task& task, const Condition& condition,
                       std::span<const size_t> lower) {
  size_t inner = 0;
  if (condition.kind == Condition::Kind::kAtom) {
    const uint32_t stratum = task.predicates[condition.atom.predicate].stratum;
    if (stratum < lower.size()) inner = lower[stratum];
  }
  for (const Condition& part : condition.parts) {
    inner = std::max(inner, UnfoldedNesting(task, part, lower));
  }
  return 1 + condition.variables.size() + inner;
}

void CheckNesting(const Task& task, Diagnostics& diagnostics) {
  const auto by_stratum =
      JaggedArray<const DerivationRule*>::Grouped(task.predicates.size(), [&](auto add) {
        for (const DerivationRule& rule : task.rules)
          add(task.predicates[rule.head].stratum, &rule);
      });
  std::vector<size_t> nesting;
  for (size_t stratum = 0; stratum < by_stratum.size(); ++stratum) {
    size_t deepest = 0;
    for (const DerivationRule* rule : by_stratum[stratum]) {
      deepest = std::max(deepest, UnfoldedNesting(task, rule->body, nesting));
      if (deepest <= kMaxUnfoldedNesting) continue;
      diagnostics.Error(rule->position,
                        fmt::format("a rule and the rules that it uses may nest at most {} deep",
                                    kMaxUnfoldedNesting));
      return;
    }
    nesting.push_back(deepest);
  }
}

}  // namespace

void AssignStrata(Task& task, Diagnostics& diagnostics) {
  const std::vector<uint32_t> strata =
      StrongComponents(JaggedArray<uint32_t>::Grouped(task.predicates.size(), [&](auto add) {
        for (const DerivationRule& rule : task.rules) {
          ForEachLiteral(rule.body,
                         [&](const Condition& use) { add(rule.head, use.atom.predicate); });
        }
      }));
  for (size_t i = 0; i < strata.size(); ++i) task.predicates[i].stratum = strata[i];

  for (const DerivationRule& rule : task.rules) {
    Predicate& head = task.predicates[rule.head];
    ForEachLiteral(rule.body, [&](const Condition& use) {
      const Predicate& used = task.predicates[use.atom.predicate];
      if (used.stratum != head.stratum) return;
      head.is_recursive = true;
      if (!use.negated) return;
      diagnostics.Error(rule.position,
                        fmt::format("'{}' depends on its own negation, through (not ({} ...))",
                                    head.name, used.name));
    });
  }
  CheckNesting(task, diagnostics);
}

}  // namespace lyceum::pddl
