#include "services/planning/textbook/partial_plan.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace lyceum::planning {
namespace {

// The ways to each set of steps that can have been taken, size by size. Zero if the sets are too
// many.
double CountLinearisations(std::span<const Word> predecessors, Context& context) {
  constexpr size_t kMostSets = 200'000;
  std::map<Word, double> ways = {{0, 1}};
  for (size_t size = 0; size < predecessors.size(); ++size) {
    std::map<Word, double> larger;
    for (const auto& [taken, count] : ways) {
      if (larger.size() > kMostSets || context.ShouldStop(1000)) return 0;
      for (size_t step = 0; step < predecessors.size(); ++step) {
        if ((taken & MaskOf(step)) == 0 && (predecessors[step] & ~taken) == 0)
          larger[taken | MaskOf(step)] += count;
      }
    }
    ways = std::move(larger);
  }
  return ways.begin()->second;
}

}  // namespace

void PartialPlan::Order(Step first, Step second) {
  const Word earlier = predecessors[first] | MaskOf(first);
  for (size_t step = 0; step < actions.size(); ++step) {
    if (step == second || IsBefore(second, step)) predecessors[step] |= earlier;
  }
}

PartialPlan::Step PartialPlan::Add(ActionId action, Facts conditions) {
  const auto step = static_cast<Step>(actions.size());
  actions.push_back(action);
  predecessors.push_back(MaskOf(kStart));
  Order(step, kFinish);
  for (const FactId fact : conditions) open.push_back({fact, step});
  return step;
}

SearchResult PartialPlan::ToResult(const GroundTask& task, Context& context) const {
  std::vector<Step> sequence(actions.size());
  std::iota(sequence.begin(), sequence.end(), 0);
  std::ranges::stable_sort(sequence, {},
                           [&](Step step) { return std::popcount(predecessors[step]); });
  const auto place = [&](Step step) {
    return static_cast<uint32_t>(std::ranges::find(sequence, step) - sequence.begin());
  };
  SearchResult result{Outcome::kSolved};
  PartialOrder& order = result.partial_order.emplace();
  order.linearisations = CountLinearisations(predecessors, context);
  for (const auto& [producer, need] : links)
    order.links.push_back({place(producer), place(need.consumer), task.Spell(need.fact)});
  for (const Step step : sequence) {
    if (!actions[step].valid()) continue;
    result.plan.push_back(actions[step]);
    Word implied = MaskOf(kStart);
    ForEachBit<size_t>({&predecessors[step], 1},
                       [&](size_t each) { implied |= predecessors[each]; });
    for (const auto& [producer, need] : links)
      implied |= need.consumer == step ? MaskOf(producer) : 0;
    ForEachBitOfWord<Step>(predecessors[step] & ~implied, 0,
                           [&](Step each) { order.links.push_back({place(each), place(step)}); });
  }
  std::ranges::stable_sort(order.links, {},
                           [](const auto& link) { return std::pair(link.to, link.from); });
  return result;
}

}  // namespace lyceum::planning
