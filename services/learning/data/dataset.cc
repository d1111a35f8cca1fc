#include "services/learning/data/dataset.h"

#include <numeric>

#include "services/core/random.h"

namespace lyceum::learning {
namespace {

// All rows of a regression count as one class.
JaggedArray<uint32_t> ShuffledByClass(const Dataset& data, uint64_t seed) {
  std::vector<uint32_t> order(data.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).Shuffle(order);
  return JaggedArray<uint32_t>::Grouped(data.schema->output_count(), [&](auto add) {
    for (const uint32_t row : order) add(data.labels.empty() ? 0 : data.labels[row], row);
  });
}

}  // namespace

Dataset Dataset::Subset(std::span<const uint32_t> rows) const {
  Dataset subset{.schema = schema, .values = Matrix(rows.size(), values.cols())};
  for (size_t i = 0; i < rows.size(); ++i) {
    std::ranges::copy(RowOf(values, rows[i]), RowOf(subset.values, i).begin());
    if (has_words()) subset.words.AddRow(words[rows[i]]);
    if (!labels.empty()) subset.labels.push_back(labels[rows[i]]);
    if (!targets.empty()) subset.targets.push_back(targets[rows[i]]);
  }
  return subset;
}

std::vector<uint32_t> StratifiedFolds(const Dataset& data, size_t count, uint64_t seed) {
  const JaggedArray<uint32_t> classes = ShuffledByClass(data, seed);
  std::vector<uint32_t> folds(data.size());
  for (size_t i = 0; i < folds.size(); ++i) folds[classes.values()[i]] = i % count;
  return folds;
}

Split SplitAt(std::span<const uint32_t> folds, uint32_t held_out_fold) {
  Split split;
  for (uint32_t row = 0; row < folds.size(); ++row) {
    (folds[row] == held_out_fold ? split.held_out : split.kept).push_back(row);
  }
  return split;
}

Split HoldOut(const Dataset& data, double share, uint64_t seed) {
  const JaggedArray<uint32_t> classes = ShuffledByClass(data, seed);
  std::vector<uint32_t> is_held_out(data.size());
  double owed = 0.5;
  for (size_t label = 0; label < classes.size(); ++label) {
    for (size_t i = 0; i < classes[label].size(); ++i) {
      owed += share;
      if (i == 0 || owed < 1) continue;
      is_held_out[classes[label][i]] = 1;
      owed -= 1;
    }
  }
  return SplitAt(is_held_out, 1);
}

}  // namespace lyceum::learning
