#include "services/planning/search/stubborn_sets.h"

#include "services/planning/model/strips_task.h"

namespace lyceum::planning {

StubbornSets::StubbornSets(const AnalysedTask& task)
    : task_(task.task()), context_(task.context()), is_on_(IsStrips(task_)) {
  if (!is_on_) return;
  StripsTask strips(task_, task.actions());
  makers_.actions = std::move(strips.adders);
  breakers_.actions = std::move(strips.deleters);
  users_.actions = std::move(strips.users);
}

void StubbornSets::Include(Relation& relation, FactId fact) {
  if (Test(relation.is_included, fact)) return;
  Set(relation.is_included, fact);
  for (const ActionId action : relation.actions[fact]) {
    if (!Test(is_stubborn_, action)) stubborn_.push_back(action);
    Set(is_stubborn_, action);
  }
}

void StubbornSets::IncludeEnablers(BitsView state, Facts needed) {
  FactId chosen;
  for (const FactId fact : needed) {
    if (Test(state, fact)) continue;
    if (Test(makers_.is_included, fact)) return;
    if (!chosen.valid()) chosen = fact;
  }
  Include(makers_, chosen);
}

void StubbornSets::Prune(BitsView state, std::vector<ActionId>& applicable) {
  constexpr uint64_t kTrialCalls = 300;
  constexpr uint64_t kOfferedForOneRemoved = 5;
  if (++calls_ == kTrialCalls && removed_ * kOfferedForOneRemoved < offered_) is_on_ = false;
  if (!is_on_ || applicable.size() < 2) return;
  for (Relation* const relation : {&makers_, &breakers_, &users_})
    relation->is_included.assign(WordsFor(task_.facts.size()), 0);
  is_stubborn_.assign(WordsFor(task_.actions.size()), 0);
  stubborn_.clear();
  IncludeEnablers(state, task_.goal);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t i = 0; i < stubborn_.size(); ++i) {
    const ActionId action = stubborn_[i];
    const Facts conditions = task_.actions.conditions[action];
    if (!TestAll(state, conditions)) {
      IncludeEnablers(state, conditions);
      continue;
    }
    for (const FactId fact : conditions) Include(breakers_, fact);
    task_.ForEachMadeTrue(task_.actions, action, [&](FactId fact) { Include(breakers_, fact); });
    task_.ForEachMadeFalse(task_.actions, action, [&](FactId fact) {
      Include(users_, fact);
      Include(makers_, fact);
    });
  }
  context_.ShouldStop(10 * stubborn_.size() + is_stubborn_.size());
  offered_ += applicable.size();
  removed_ +=
      std::erase_if(applicable, [&](ActionId action) { return !Test(is_stubborn_, action); });
}

}  // namespace lyceum::planning
