// Small sets of variables that are worth projecting onto, the smallest first: those that hang
// together in the causal graph, and in which every variable bears on a goal (Pommerening, Röger and
// Helmert 2013).
#pragma once

#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/planning/abstractions/variables.h"

namespace lyceum::planning {

using Pattern = std::span<const VariableId>;

class SystematicPatterns {
 public:
  SystematicPatterns(const AnalysedTask& task, const Variables& variables);

  // Empty past the last. It lasts until the next call.
  Pattern At(size_t index);

 private:
  void AddNextSize();
  void Add(std::vector<VariableId> pattern);

  const AnalysedTask& task_;
  const Variables& variables_;
  JaggedArray<VariableId> extensions_;  // By variable: those that may join a pattern through it.
  RowInterner<VariableId> patterns_;
  std::vector<uint32_t> order_;  // Shuffled within each size.
  size_t first_of_largest_ = 0;
  Random random_;
};

}  // namespace lyceum::planning
