#include "services/inference/mdp/cassandra_tables.h"

namespace lyceum::mdp {

void ProbabilityTable::Set(uint32_t action, uint32_t state, uint32_t column, double probability) {
  entries_.push_back({GroupOf(action, state), column, probability});
}

void ProbabilityTable::Finish() {
  groups_ = JaggedArray<uint32_t>::Grouped(GroupOf(kAny, kAny) + 1, [&](auto add) {
    for (uint32_t i = 0; i < entries_.size(); ++i) add(entries_[i].group, i);
  });
}

void ProbabilityTable::Row(uint32_t action, uint32_t state, std::vector<Branch>& row) const {
  std::vector<uint32_t> found;
  for (const uint32_t each_action : {action, kAny}) {
    for (const uint32_t each_state : {state, kAny}) {
      const std::span<const uint32_t> group = groups_[GroupOf(each_action, each_state)];
      found.insert(found.end(), group.begin(), group.end());
    }
  }
  // Only the last entry for the whole row counts, and those after it.
  std::ranges::sort(found, std::greater());
  const auto whole =
      std::ranges::find_if(found, [&](uint32_t i) { return entries_[i].column == kAny; });
  const double fill = whole == found.end() ? 0 : entries_[*whole].probability;
  found.erase(whole, found.end());
  row.clear();
  if (fill != 0) {
    for (uint32_t column = 0; column < columns_; ++column) row.push_back({column, fill});
    for (size_t i = found.size(); i-- > 0;)
      row[entries_[found[i]].column].probability = entries_[found[i]].probability;
  } else {
    std::ranges::sort(found, {}, [&](uint32_t i) { return std::pair(entries_[i].column, ~i); });
    for (const uint32_t i : found) {
      if (row.empty() || row.back().target != entries_[i].column)
        row.push_back({entries_[i].column, entries_[i].probability});
    }
  }
  std::erase_if(row, [](const Branch& branch) { return branch.probability == 0; });
}

void RewardTable::Set(const Key& key, double reward) {
  entries_[key] = {++count_, reward};
  unsigned pattern = 0;
  for (size_t i = 0; i < key.size(); ++i) pattern |= key[i] == kAny ? 0 : 1U << i;
  if (!Contains(patterns_, pattern)) patterns_.push_back(pattern);
}

double RewardTable::Get(const Key& key) const {
  std::pair<size_t, double> latest = {0, 0};
  for (const unsigned pattern : patterns_) {
    Key masked = key;
    for (size_t i = 0; i < key.size(); ++i) masked[i] = (pattern >> i & 1) != 0 ? key[i] : kAny;
    const auto found = entries_.find(masked);
    if (found != entries_.end()) latest = std::max(latest, found->second);
  }
  return latest.second;
}

bool RewardTable::DependsOn(size_t index) const {
  return std::ranges::any_of(patterns_, [&](unsigned pattern) { return pattern >> index & 1; });
}

}  // namespace lyceum::mdp
