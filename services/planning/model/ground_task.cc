#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

std::string GroundTask::Spell(FactId fact) const {
  const pddl::PredicateId predicate = facts[fact].predicate;
  if (!predicate.valid()) return "(or ...)";
  const std::string atom = lifted->Spell(lifted->predicates[predicate].name, fact_arguments[fact]);
  return facts[fact].is_negated ? "(not " + atom + ")" : atom;
}

std::string GroundTask::Spell(Facts some) const {
  std::string text;
  for (const FactId fact : some) text.append(text.empty() ? "" : " ").append(Spell(fact));
  return text;
}

std::string GroundTask::Spell(ActionId action) const {
  return lifted->Spell(lifted->actions[schemas[action]].name, action_arguments[action]);
}

}  // namespace lyceum::planning
