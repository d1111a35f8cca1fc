#include "services/inference/fitting/gaps.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

class ClusterFinder {
 public:
  explicit ClusterFinder(const Network& network)
      : network_(network),
        tables_of_(TablesByVariable(network)),
        upwards_(TopologicalOrder(network)),
        states_(network.size()),
        roles_(network.size()) {
    std::ranges::reverse(upwards_);
  }

  // Returns the effort.
  size_t AddRow(const Observations& observations, uint32_t row) {
    size_t effort = network_.size();
    for (const VariableId variable : upwards_) {
      const Observations::State state = observations.columns[variable][row];
      states_[variable] = state == Observations::kGap ? 0 : state;
      roles_[variable] = state == Observations::kGap ? RoleOfGap(variable) : Role::kObserved;
    }
    for (const VariableId variable : network_.ids()) {
      if (roles_[variable] != Role::kOpen) continue;
      Gather(variable);
      AddCase(row);
      effort += 30 * tables_.size();
    }
    return effort;
  }

  GapClusters found;

 private:
  enum class Role : uint8_t { kObserved, kBarren, kOpen, kGathered };
  using Key = std::vector<uint32_t>;

  Role RoleOfGap(VariableId variable) const {
    const auto matters = [&](uint32_t child) {
      return child != variable && roles_[child] != Role::kBarren;
    };
    return std::ranges::any_of(tables_of_[variable], matters) ? Role::kOpen : Role::kBarren;
  }

  void Gather(VariableId first) {
    variables_ = {first};
    roles_[first] = Role::kGathered;
    tables_.clear();
    for (size_t next = 0; next < variables_.size(); ++next) {
      for (const uint32_t table : tables_of_[variables_[next]]) {
        if (roles_[table] == Role::kBarren) continue;
        tables_.push_back(table);
        for (const VariableId other : network_.tables[table].variables) {
          if (roles_[other] != Role::kOpen) continue;
          roles_[other] = Role::kGathered;
          variables_.push_back(other);
        }
      }
    }
    SortUnique(variables_);
    SortUnique(tables_);
  }

  void AddCase(uint32_t row) {
    constexpr size_t kBytesPerEntry = 200;
    key_.assign(1, variables_.size());
    key_.insert(key_.end(), variables_.begin(), variables_.end());
    key_.insert(key_.end(), tables_.begin(), tables_.end());
    const auto [place, is_new_cluster] = cluster_places_.try_emplace(key_, found.clusters.size());
    if (is_new_cluster) found.clusters.push_back({variables_, tables_});
    GapCluster& cluster = found.clusters[place->second];

    key_.assign(1, place->second);
    for (const uint32_t table : tables_) key_.push_back(network_.tables[table].IndexAt(states_));
    const auto [index, is_new_case] = case_places_.try_emplace(key_, cluster.cases.size());
    if (is_new_case) {
      cluster.cases.push_back({row, 0});
      cluster.corners.insert(cluster.corners.end(), key_.begin() + 1, key_.end());
      found.bytes += (is_new_cluster ? 2 : 1) * (kBytesPerEntry + 12 * key_.size());
    }
    ++cluster.cases[index->second].count;
  }

  const Network& network_;
  JaggedArray<uint32_t> tables_of_;
  std::vector<VariableId> upwards_;
  absl::flat_hash_map<Key, uint32_t> cluster_places_;
  absl::flat_hash_map<Key, uint32_t> case_places_;
  // Of the present row and cluster.
  std::vector<uint32_t> states_;
  std::vector<Role> roles_;
  std::vector<VariableId> variables_;
  std::vector<uint32_t> tables_;
  Key key_;
};

}  // namespace

GapClusters FindGapClusters(const Network& network, const Observations& observations,
                            Context& context) {
  if (observations.GapCount() == 0) return {};
  ClusterFinder finder(network);
  for (uint32_t row = 0; row < observations.size(); ++row) {
    if (context.ShouldStop(finder.AddRow(observations, row))) break;
    if (!context.FitsInMemory(finder.found.bytes)) break;
  }
  return std::move(finder.found);
}

}  // namespace lyceum::inference
