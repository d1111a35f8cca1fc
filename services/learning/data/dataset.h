#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "services/learning/data/matrix.h"
#include "services/learning/data/schema.h"

namespace lyceum::learning {

// Rows as numbers. Training data has at least one row, and a label or a target for each; a class
// or a category of the schema may have no row.
struct Dataset {
  std::shared_ptr<const Schema> schema;
  // A column for each of the schema's features: a number, a date in days, or a category's index.
  // A missing value or an unknown category is NaN; all else is within `kLargestValue`.
  Matrix values;
  WordCounts words;              // A row for each row if the schema has text, or else none.
  std::vector<uint32_t> labels;  // For a classifier.
  std::vector<float> targets;    // For a regression.

  static constexpr double kLargestValue = 1e30;

  size_t size() const { return static_cast<size_t>(values.rows()); }
  bool has_words() const { return !schema->text_columns.empty(); }
  Dataset Subset(std::span<const uint32_t> rows) const;
};

struct Split {
  std::vector<uint32_t> kept;
  std::vector<uint32_t> held_out;
};

// Deals the rows of each class out to `count` folds in turn, and returns the fold of each row.
std::vector<uint32_t> StratifiedFolds(const Dataset& data, size_t count, uint64_t seed);
Split SplitAt(std::span<const uint32_t> folds, uint32_t held_out_fold);

// Holds out about `share` of each class, and keeps at least one row of each.
Split HoldOut(const Dataset& data, double share, uint64_t seed);

}  // namespace lyceum::learning
