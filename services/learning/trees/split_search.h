// Finds the best split of a node: by which feature, and where.
#pragma once

#include <span>
#include <vector>

#include "services/core/context.h"
#include "services/core/random.h"
#include "services/learning/trees/cut_trials.h"
#include "services/learning/trees/sorted_search.h"

namespace lyceum::learning {

struct GrowthRules {
  Criterion criterion = Criterion::kGain;
  uint32_t least_leaf_rows = 1;
  uint32_t most_depth = 0;  // Or 0 for no limit.
  // For a tree of a forest: how many features each node draws. They are compared by a sample of
  // their cuts, and categories are ranked. With 0, every cut of every feature is tried.
  size_t features_per_node = 0;

  bool is_random() const { return features_per_node > 0; }
};

class SplitSearch {
 public:
  // The arguments must outlive it.
  SplitSearch(const TrainingTable& table, std::span<const TableColumn> columns,
              const GrowthRules& rules, Random& random, Context& context);

  const Scoring& scoring() const { return scoring_; }

  // Impossible if no feature splits the rows. Meaningless if the context stops.
  NodeSplit Best(const NodeRows& node);
  // The best split by each feature that `Best` looked at.
  std::span<const NodeSplit> candidates() const { return std::span(candidates_).first(tried_); }
  // What the criterion compares features by.
  float Score(const NodeSplit& split) const;

 private:
  void TryFeatures(size_t count);
  void TryColumn(uint32_t index, NodeSplit& best);
  void TryEveryValue(uint32_t index, NodeSplit& best);
  void TrySomeValues(uint32_t index, NodeSplit& best);
  void TrySorted(uint32_t index, NodeSplit& best);
  void Enqueue(uint32_t index, const Cuts& cuts, NodeSplit& best);
  void RunQueue();
  NodeSplit Choose() const;

  const TrainingTable& table_;
  std::span<const TableColumn> columns_;
  const GrowthRules& rules_;
  Random& random_;
  Context& context_;
  Scoring scoring_;
  SortedSearch sorted_;
  NodeRows node_;
  std::vector<uint32_t> features_;  // The first `tried_` have a candidate.
  std::vector<NodeSplit> candidates_;
  size_t tried_ = 0;
  CutTrials queue_ = {};
  std::array<Cuts, kTrialsAtOnce> queued_cuts_ = {};
  size_t queued_ = 0;
};

}  // namespace lyceum::learning
