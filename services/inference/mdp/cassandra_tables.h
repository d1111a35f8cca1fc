// The tables of Cassandra's format. An index may be `kAny`, and later entries override earlier
// ones. A wildcard is never spelt out into zeros, so a sparse model takes sparse time.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

inline constexpr uint32_t kAny = UINT32_MAX;

// A distribution over columns for each action and state.
class ProbabilityTable {
 public:
  ProbabilityTable() = default;
  ProbabilityTable(size_t actions, size_t states, size_t columns)
      : actions_(actions), states_(states), columns_(columns) {}

  void Set(uint32_t action, uint32_t state, uint32_t column, double probability);
  // Sorts the entries; `Row` needs it.
  void Finish();
  // Without zeros, and not yet normalised.
  void Row(uint32_t action, uint32_t state, std::vector<Branch>& row) const;

 private:
  struct Entry {
    size_t group;
    uint32_t column;
    double probability;
  };

  size_t GroupOf(uint32_t action, uint32_t state) const {
    return std::min<size_t>(state, states_) * (actions_ + 1) + std::min<size_t>(action, actions_);
  }

  size_t actions_ = 0;
  size_t states_ = 0;
  size_t columns_ = 0;
  std::vector<Entry> entries_;
  JaggedArray<uint32_t> groups_;  // The entries with the same action and state, in order.
};

class RewardTable {
 public:
  // The action, the state, the next state and the observation.
  using Key = std::array<uint32_t, 4>;

  void Set(const Key& key, double reward);
  // Zero if no entry covers it.
  double Get(const Key& key) const;
  bool DependsOn(size_t index) const;

 private:
  absl::flat_hash_map<Key, std::pair<size_t, double>> entries_;  // With their order, from 1.
  std::vector<unsigned> patterns_;  // Of the entries: a bit for each index that is not `kAny`.
  size_t count_ = 0;
};

}  // namespace lyceum::mdp
