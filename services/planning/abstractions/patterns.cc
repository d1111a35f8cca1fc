#include "services/planning/abstractions/patterns.h"

#include <algorithm>

namespace lyceum::planning {
namespace {

constexpr size_t kLargestPattern = 6;
constexpr size_t kMostAbstractStates = 20'000;
constexpr size_t kMostPatternsOfOneSize = 50'000;

}  // namespace

SystematicPatterns::SystematicPatterns(const AnalysedTask& task, const Variables& variables)
    : task_(task), variables_(variables), random_(task.context().seed().value_or(0)) {
  const GroundTask& ground = task.task();
  const std::vector<VariableId> goals = variables.Mentioned(ground.goal);
  const auto is_goal = [&](VariableId each) { return std::ranges::binary_search(goals, each); };
  std::vector<std::pair<VariableId, VariableId>> links;
  for (const VariableId changed : IdsBelow<VariableId>(variables.size())) {
    std::vector<FactId> needed;
    for (const ActionId action : variables.changers(changed)) {
      const Facts conditions = ground.actions.conditions[action];
      needed.insert(needed.end(), conditions.begin(), conditions.end());
    }
    if (task.context().ShouldStop(20 * needed.size())) break;
    SortUnique(needed);
    for (const VariableId cause : variables.Mentioned(needed)) {
      links.emplace_back(changed, cause);
      if (is_goal(changed)) links.emplace_back(cause, changed);
    }
  }
  SortUnique(links);
  extensions_ = JaggedArray<VariableId>::Grouped(variables.size(), [&](auto add) {
    for (const auto& [member, other] : links) add(member, other);
  });
  for (const VariableId goal : goals) Add({goal});
}

void SystematicPatterns::Add(std::vector<VariableId> pattern) {
  size_t states = 1;
  for (const VariableId variable : pattern) states *= variables_.DomainSize(variable);
  if (states > kMostAbstractStates) return;
  std::ranges::sort(pattern);
  if (const auto [id, is_new] = patterns_.Intern(pattern); is_new) order_.push_back(id);
}

void SystematicPatterns::AddNextSize() {
  const size_t end = order_.size();
  for (size_t i = std::exchange(first_of_largest_, end);
       i < end && order_.size() - end < kMostPatternsOfOneSize; ++i) {
    const std::vector<VariableId> base(patterns_[order_[i]].begin(), patterns_[order_[i]].end());
    if (base.size() == kLargestPattern) break;
    for (const VariableId member : base) {
      if (task_.context().ShouldStop(60 * extensions_[member].size())) return;
      for (const VariableId other : extensions_[member]) {
        if (Contains(base, other)) continue;
        std::vector<VariableId> larger = base;
        larger.push_back(other);
        Add(std::move(larger));
      }
    }
  }
  random_.Shuffle(std::span(order_).subspan(end));
}

Pattern SystematicPatterns::At(size_t index) {
  if (index == order_.size()) AddNextSize();
  return index < order_.size() ? patterns_[order_[index]] : Pattern();
}

}  // namespace lyceum::planning
