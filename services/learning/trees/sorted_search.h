// The searches that need a node's samples in order of value.
#pragma once

#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/learning/trees/purity.h"
#include "services/learning/trees/training_table.h"

namespace lyceum::learning {

class SortedSearch {
 public:
  SortedSearch(const Scoring& scoring, size_t class_count)
      : scoring_(scoring), counts_(class_count), missing_counts_(class_count) {}

  // Neither sets `NodeSplit::column`.
  NodeSplit BestCut(const TableColumn& column, const NodeRows& node);
  // A branch for each category. Two or more must have the least number of rows.
  NodeSplit ByCategory(const TableColumn& column, const NodeRows& node, Random& random);

 private:
  struct Item {
    uint32_t key;     // In the order of the values.
    uint32_t sample;  // Among the node's.
  };

  void Sort(const TableColumn& column, const NodeRows& node);
  NodeSplit BranchAtEachKey(const NodeRows& node);
  void Count(const Sample& sample, std::span<int32_t> counts, Tally& tally) const;
  // Adds the items to `tally`, and leaves `counts` as it was.
  Tally TallyOf(std::span<const Item> items, const NodeRows& node, std::span<int32_t> counts,
                Tally tally) const;
  static void Clear(const NodeRows& node, std::span<int32_t> counts);

  Scoring scoring_;
  std::vector<int32_t> counts_;  // By class. Both are zero between searches.
  std::vector<int32_t> missing_counts_;
  std::vector<Item> items_;
  std::vector<Item> spare_items_;
  std::vector<double> right_purities_;
};

}  // namespace lyceum::learning
