#pragma once

#include <vector>

#include "services/learning/trees/split_search.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

// Splits nodes until each has one class, or the rules or the values allow no more. The samples are
// in order of row, and their weights add up to the table's size at most. Once the context stops,
// the nodes that remain become leaves.
Tree GrowTree(const TrainingTable& table, std::vector<Sample> samples, const GrowthRules& rules,
              Random& random, Context& context);

}  // namespace lyceum::learning
