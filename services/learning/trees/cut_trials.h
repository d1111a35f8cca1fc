// Scores cuts without sorting. Each lane of a vector stands for one cut, and counts the samples
// that fall to its left. As the samples are in order of class, one counter serves all classes.
#pragma once

#include <array>
#include <utility>

#include "services/learning/trees/purity.h"
#include "services/learning/trees/training_table.h"

namespace lyceum::learning {

struct CutTrial {
  const TableColumn* column;
  uint32_t column_index;
  const Cuts* cuts;
  NodeSplit* best;  // Replaced by any cut of greater merit.
};

// Several at once share the reading of the samples, and the jumps from class to class.
constexpr size_t kTrialsAtOnce = 4;
using CutTrials = std::array<CutTrial, kTrialsAtOnce>;

void RunTrials(const CutTrials& trials, const NodeRows& node, const Scoring& scoring);

}  // namespace lyceum::learning
