#include "services/planning/model/successor_tree.h"

#include <algorithm>

namespace lyceum::planning {

SuccessorTree::SuccessorTree(const GroundTask& task, std::span<const ActionId> actions,
                             Context& context) {
  const JaggedArray<FactId>& conditions = task.actions.conditions;
  const size_t no_fact = task.facts.size();
  auto by_first = JaggedArray<ActionId>::Grouped(no_fact + 1, [&](auto add) {
    for (const ActionId action : actions) {
      add(conditions[action].empty() ? no_fact : conditions[action].front(), action);
    }
  });
  unconditional_.assign(by_first[no_fact].begin(), by_first[no_fact].end());
  actions_.reserve(actions.size());
  for (size_t fact = 0; fact < no_fact; ++fact) {
    roots_.push_back(static_cast<uint32_t>(nodes_.size()));
    if (!context.ShouldStop(by_first[fact].size() * 20)) AddSubtree(conditions, by_first[fact]);
  }
  roots_.push_back(static_cast<uint32_t>(nodes_.size()));
  nodes_.push_back({FactId(), 0, static_cast<uint32_t>(actions_.size())});
}

void SuccessorTree::AddSubtree(const JaggedArray<FactId>& conditions, std::span<ActionId> actions) {
  std::ranges::stable_sort(actions, [&](ActionId a, ActionId b) {
    return std::ranges::lexicographical_compare(conditions[a], conditions[b]);
  });
  std::vector<size_t> path;
  const auto close_below = [&](size_t depth) {
    for (; path.size() > depth; path.pop_back()) {
      nodes_[path.back()].subtree_end = static_cast<uint32_t>(nodes_.size());
    }
  };
  for (const ActionId action : actions) {
    const Facts facts = conditions[action];
    size_t shared = 0;
    while (shared < path.size() && nodes_[path[shared]].fact == facts[shared]) ++shared;
    close_below(shared);
    for (const FactId fact : facts.subspan(shared)) {
      path.push_back(nodes_.size());
      nodes_.push_back({fact, 0, static_cast<uint32_t>(actions_.size())});
    }
    actions_.push_back(action);
  }
  close_below(0);
}

void SuccessorTree::FindApplicable(BitsView state, std::vector<ActionId>& applicable) const {
  applicable = unconditional_;
  ForEachBit<FactId>(state, [&](FactId first) {
    for (uint32_t i = roots_[first]; i < roots_[first + 1];) {
      if (!Test(state, nodes_[i].fact)) {
        i = nodes_[i].subtree_end;
        continue;
      }
      for (uint32_t k = nodes_[i].first_action; k < nodes_[i + 1].first_action; ++k) {
        applicable.push_back(actions_[k]);
      }
      ++i;
    }
  });
}

}  // namespace lyceum::planning
