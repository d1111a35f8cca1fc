// A dataset as trees are grown from it: stored by column, with the rows in order of class.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "services/core/context.h"

namespace lyceum::learning {

struct Dataset;
struct Schema;

// How many cuts of a column are tried at once.
constexpr size_t kCutCount = 16;
using Cuts = std::array<float, kCutCount>;

// Stands for a missing value, with either sign. It is far beyond any real one.
constexpr float kMissing = 1e35;

struct TableColumn {
  const float* values = nullptr;
  uint32_t feature = 0;
  bool is_category = false;
  float missing = 0;  // What stands for its missing values; 0 if there are none.
  float inverse_range = 0;
  bool has_few_values = false;
  Cuts few_values = {};  // In rising order, with the last repeated.
};

class TrainingTable {
 public:
  // Incomplete if the context stops.
  TrainingTable(const Dataset& data, bool needs_entropy, Context& context);

  const Schema& schema() const { return schema_; }
  size_t size() const { return labels_.size(); }
  std::span<const uint32_t> labels() const { return labels_; }
  // For each row, its place in the dataset.
  std::span<const uint32_t> sources() const { return sources_; }
  const float* n_log_n() const { return n_log_n_.data(); }

  // One for each feature, with missing values above all others. Then one more for each number that
  // is ever missing, with those below all others, so that a search tries them on both sides.
  std::span<const TableColumn> columns() const { return columns_; }
  // The second column of a feature, or 0 if it has none.
  uint32_t twin_of(size_t feature) const { return twins_[feature]; }

 private:
  void AddTwin(size_t feature);

  const Schema& schema_;
  std::vector<uint32_t> labels_;
  std::vector<uint32_t> sources_;
  std::vector<float> n_log_n_;
  std::vector<std::vector<float>> values_;
  std::vector<TableColumn> columns_;
  std::vector<uint32_t> twins_;
};

}  // namespace lyceum::learning
