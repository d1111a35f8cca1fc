#include "services/planning/heuristics/planning_graph.h"

#include <algorithm>

namespace lyceum::planning {

PlanningGraph::PlanningGraph(const AnalysedTask& task)
    : task_(task), strips_(task.task(), task.actions()) {}

void PlanningGraph::Reset(BitsView state) {
  pairs_.assign(strips_.fact_count * strips_.fact_count, kNever);
  action_levels_.assign(strips_.conditions.size(), kNever);
  top_ = 0;
  ForEachBit<FactId>(state, [&](FactId one) {
    ForEachBit<FactId>(state, [&](FactId other) { Join(one, other, 0); });
  });
  task_.context().ShouldStop(pairs_.size() / 8);
}

void PlanningGraph::Join(FactId one, FactId other, Level level) {
  pairs_[one * strips_.fact_count + other] = pairs_[other * strips_.fact_count + one] = level;
}

Level PlanningGraph::LevelOf(Facts facts) const {
  Level level = 0;
  for (size_t i = 0; i < facts.size() && level != kNever; ++i) {
    for (size_t k = 0; k <= i; ++k) level = std::max(level, LevelOf(facts[i], facts[k]));
  }
  return level;
}

bool PlanningGraph::GoTogether(ActionId action, FactId kept, Level level) const {
  return !Contains(strips_.deletes[action], kept) &&
         std::ranges::all_of(strips_.conditions[action],
                             [&](FactId needed) { return LevelOf(needed, kept) <= level; });
}

bool PlanningGraph::GoTogether(ActionId one, ActionId other, Level level) const {
  return one == other ||
         (std::ranges::all_of(strips_.conditions[other],
                              [&](FactId needed) { return GoTogether(one, needed, level); }) &&
          !strips_.Interfere(one, other));
}

bool PlanningGraph::CanJoin(FactId one, FactId other) {
  if (!task_.compatible().empty() && !Test(task_.compatible()[one], other)) return false;
  const auto is_there = [&](ActionId action) {
    effort_ += 4;
    return action_levels_[action] <= top_;
  };
  const auto adds_beside = [&](FactId added, FactId kept) {
    return LevelOf(kept) <= top_ &&
           std::ranges::any_of(strips_.adders[added], [&](ActionId action) {
             return is_there(action) && GoTogether(action, kept, top_);
           });
  };
  return adds_beside(one, other) || adds_beside(other, one) ||
         std::ranges::any_of(strips_.adders[one], [&](ActionId first) {
           return is_there(first) &&
                  std::ranges::any_of(strips_.adders[other], [&](ActionId second) {
                    return is_there(second) && GoTogether(first, second, top_);
                  });
         });
}

bool PlanningGraph::Extend() {
  Context& context = task_.context();
  const Level next = top_ + 1;
  if (next == kNever) throw std::bad_alloc();
  bool has_grown = false;
  for (const ActionId action : strips_.actions) {
    if (action_levels_[action] != kNever || LevelOf(strips_.conditions[action]) > top_) continue;
    action_levels_[action] = top_;
    for (const FactId fact : strips_.adds[action]) {
      has_grown |= LevelOf(fact) == kNever;
      Join(fact, fact, std::min(LevelOf(fact), next));
    }
  }
  effort_ += 5 * strips_.actions.size();
  for (const FactId one : IdsBelow<FactId>(strips_.fact_count)) {
    for (const FactId other : IdsBelow<FactId>(LevelOf(one) == kNever ? 0 : size_t{one})) {
      if (context.ShouldStop(std::exchange(effort_, 1))) return false;
      if (LevelOf(one, other) != kNever || LevelOf(other) == kNever || !CanJoin(one, other))
        continue;
      Join(one, other, next);
      has_grown = true;
    }
  }
  if (has_grown) top_ = next;
  return has_grown;
}

}  // namespace lyceum::planning
