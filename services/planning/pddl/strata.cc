#include "services/planning/pddl/strata.h"

#include <fmt/core.h>

#include "services/core/components.h"

namespace lyceum::pddl {

void AssignStrata(Task& task, Diagnostics& diagnostics) {
  const std::vector<uint32_t> strata =
      StrongComponents(JaggedArray<uint32_t>::Grouped(task.predicates.size(), [&](auto add) {
        for (const DerivationRule& rule : task.rules) {
          ForEachLiteral(rule.body, [&](const Condition& use) { add(rule.head, use.atom.predicate); });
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
}

}  // namespace lyceum::pddl
