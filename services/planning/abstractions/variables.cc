#include "services/planning/abstractions/variables.h"

#include <algorithm>

namespace lyceum::planning {

Variables::Variables(const AnalysedTask& task)
    : analysed_(task), task_(task.task()), groups_(FindMutexGroups(task)), dynamics_(size()) {
  memberships_ = JaggedArray<Membership>::Grouped(task_.facts.size(), [&](auto add) {
    for (const VariableId variable : IdsBelow<VariableId>(size())) {
      for (Value value = 0; value < NoneOf(variable); ++value)
        add(groups_[variable][value], {variable, value});
    }
  });
  for (const VariableId variable : IdsBelow<VariableId>(size())) nones_.push_back(NoneOf(variable));
  std::vector<std::pair<VariableId, ActionId>> changes;
  for (const ActionId action : task.actions()) {
    std::vector<FactId> touched;
    const auto note = [&](const Operators& operators, size_t index) {
      for (const Facts facts : {operators.adds[index], operators.deletes[index]})
        touched.insert(touched.end(), facts.begin(), facts.end());
    };
    note(task_.actions, action);
    for (const EffectId effect : task_.EffectsOf(action)) note(task_.effects, effect);
    for (const VariableId variable : Mentioned(touched)) changes.emplace_back(variable, action);
    if (task.context().ShouldStop(10 * touched.size())) break;
  }
  changers_ = JaggedArray<ActionId>::Grouped(size(), [&](auto add) {
    for (const auto& [variable, action] : changes) add(variable, action);
  });
}

void Variables::Read(BitsView state, std::vector<Value>& values) const {
  values = nones_;
  ForEachBit<FactId>(state.first(WordsFor(task_.basic_count)), [&](FactId fact) {
    for (const Membership& member : memberships_[fact]) values[member.variable] = member.value;
  });
}

Value Variables::ValueOf(VariableId variable, FactId fact) const {
  const auto found = std::ranges::find(memberships_[fact], variable, &Membership::variable);
  return found == memberships_[fact].end() ? NoneOf(variable) : found->value;
}

bool Variables::Allows(VariableId variable, Value value, Facts facts) const {
  const BitMatrix& compatible = analysed_.compatible();
  return std::ranges::all_of(facts, [&](FactId fact) {
    if (value == NoneOf(variable)) return ValueOf(variable, fact) == value;
    const FactId own = groups_[variable][value];
    return compatible.empty() ? task_.facts[own].opposite != fact : Test(compatible[own], fact);
  });
}

bool Variables::Allows(VariableId variable, Value value, VariableId other,
                       Value other_value) const {
  const auto holding = [&](VariableId each, Value its) {
    return groups_[each].subspan(its, its == NoneOf(each) ? 0 : 1);
  };
  return Allows(variable, value, holding(other, other_value)) &&
         Allows(other, other_value, holding(variable, value));
}

std::vector<VariableId> Variables::Mentioned(Facts facts) const {
  std::vector<VariableId> variables;
  for (const FactId fact : facts) {
    const bool is_negation = task_.facts[fact].kind == Fact::Kind::kNegation;
    for (const Membership& member : memberships_[is_negation ? task_.facts[fact].opposite : fact])
      variables.push_back(member.variable);
  }
  SortUnique(variables);
  return variables;
}

void Variables::AddSteps(VariableId variable, Value before, ActionId action,
                         std::vector<Value>& steps) const {
  const Value none = NoneOf(variable);
  const FactId held = before == none ? FactId() : groups_[variable][before];
  std::vector<Value> after;
  bool may_stay = true;
  bool is_surely_added = false;
  bool may_be_deleted = false;
  const auto note = [&](const Operators& operators, size_t index, bool is_sure) {
    bool adds = false;
    for (const FactId fact : operators.adds[index]) {
      if (ValueOf(variable, fact) == none) continue;
      after.push_back(ValueOf(variable, fact));
      adds = true;
    }
    const bool deletes = Contains(operators.deletes[index], held);
    may_be_deleted |= deletes && !adds;
    may_stay &= !(is_sure && (adds || deletes));
    is_surely_added |= is_sure && adds;
  };
  note(task_.actions, action, true);
  for (const EffectId effect : task_.EffectsOf(action)) {
    const Facts conditions = task_.effects.conditions[effect];
    if (!Allows(variable, before, conditions)) continue;
    note(task_.effects, effect,
         std::ranges::all_of(conditions, [&](FactId fact) { return fact == held; }));
  }
  if (may_stay) after.push_back(before);
  if (may_be_deleted && !is_surely_added) after.push_back(none);
  SortUnique(after);
  for (const Value value : after) steps.insert(steps.end(), {before, value});
}

const Variables::Dynamics& Variables::DynamicsOf(VariableId variable) {
  Dynamics& dynamics = dynamics_[variable];
  if (!dynamics.behaviour_of.empty()) return dynamics;
  dynamics.behaviour_of.resize(task_.actions.size());
  std::vector<Value> steps;
  for (const ActionId action : analysed_.actions()) {
    const Facts conditions = task_.actions.conditions[action];
    const bool changes = std::ranges::binary_search(changers_[variable], action);
    analysed_.context().ShouldStop(DomainSize(variable) * (conditions.size() + 2));
    steps.clear();
    for (Value value = 0; value <= NoneOf(variable); ++value) {
      if (!Allows(variable, value, conditions)) continue;
      if (changes) {
        AddSteps(variable, value, action, steps);
      } else {
        steps.insert(steps.end(), {value, value});
      }
    }
    dynamics.behaviour_of[action] = dynamics.steps.Intern(steps).first;
  }
  return dynamics;
}

}  // namespace lyceum::planning
