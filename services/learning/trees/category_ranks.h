// A tree of a forest splits a category like a number, by ranks of its own. Each class gets a random
// score, and categories are ranked by the mean score of their samples.
#pragma once

#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/learning/trees/purity.h"
#include "services/learning/trees/training_table.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

struct RankedColumns {
  std::vector<TableColumn> columns;  // The table's, with ranks in place of categories.
  std::vector<std::vector<float>> values;
  JaggedArray<uint8_t> ranks;  // For `Tree::ranks`.
};

RankedColumns RankCategories(const TrainingTable& table, std::span<const Sample> samples,
                             Random& random);

}  // namespace lyceum::learning
