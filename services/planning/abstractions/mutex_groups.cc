// A group grows from one fact along the actions that trade a fact for another, so that it follows
// one thing through all its places, and not facts that exclude each other by accident.
#include <algorithm>

#include "services/planning/abstractions/variables.h"

namespace lyceum::planning {
namespace {

JaggedArray<FactId> FindTrades(const AnalysedTask& analysed) {
  constexpr size_t kMostPairsOfOne = 400;
  const GroundTask& task = analysed.task();
  std::vector<std::pair<FactId, FactId>> trades;
  const auto note = [&](const Operators& operators, size_t index) {
    if (operators.deletes[index].size() * operators.adds[index].size() > kMostPairsOfOne) return;
    for (const FactId lost : operators.deletes[index]) {
      for (const FactId gained : operators.adds[index]) {
        if (!Test(analysed.compatible()[lost], gained))
          trades.insert(trades.end(), {{lost, gained}, {gained, lost}});
      }
    }
  };
  for (const ActionId action : analysed.actions()) {
    if (analysed.compatible().empty() || analysed.context().ShouldStop(20)) break;
    note(task.actions, action);
    for (const EffectId effect : task.EffectsOf(action)) note(task.effects, effect);
  }
  SortUnique(trades);
  return JaggedArray<FactId>::Grouped(task.basic_count, [&](auto add) {
    for (const auto& [fact, other] : trades) add(fact, other);
  });
}

}  // namespace

JaggedArray<FactId> FindMutexGroups(const AnalysedTask& analysed) {
  constexpr size_t kLargestGroup = 1000;
  const GroundTask& task = analysed.task();
  const BitMatrix& compatible = analysed.compatible();
  const JaggedArray<FactId> trades = FindTrades(analysed);
  std::vector<FactId> seeds = task.goal;
  for (const FactId fact : IdsBelow<FactId>(task.basic_count)) seeds.push_back(fact);
  const auto is_possible = [&](FactId fact) {
    return compatible.empty() || Test(compatible[fact], fact);
  };

  JaggedArray<FactId> groups;
  Bits is_covered(WordsFor(task.basic_count));
  for (const FactId seed : seeds) {
    if (seed >= task.basic_count || Test(is_covered, seed) || !is_possible(seed)) continue;
    std::vector<FactId> group = {seed};
    const auto fits = [&](FactId fact) {
      return group.size() < kLargestGroup && is_possible(fact) &&
             std::ranges::none_of(
                 group, [&](FactId member) { return Test(compatible[fact], member); });
    };
    for (size_t i = 0; i < group.size(); ++i) {
      Set(is_covered, group[i]);
      analysed.context().ShouldStop(trades[group[i]].size() * 10);
      for (const FactId other : trades[group[i]]) {
        if (fits(other)) group.push_back(other);
      }
    }
    groups.AddRow(group);
  }
  return groups;
}

}  // namespace lyceum::planning
