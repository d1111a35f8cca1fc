// Cuts a network down to what a query needs, and chooses the junction trees that answer it.
#pragma once

#include <memory>
#include <vector>

#include "services/inference/exact/compiled_network.h"
#include "services/inference/exact/propagation.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

// One tree to run. The first step's run also shows whether the evidence is possible.
struct PlanStep {
  std::shared_ptr<const JunctionTree> tree;
  Wanted wanted;
};

class QueryPlanner {
 public:
  // Each argument must outlive it.
  QueryPlanner(const CompiledNetwork& compiled, const Query& query, Ordering ordering,
               Context& context);

  const Domains& domains() const { return domains_; }

  // Narrows the domains by the zeros in the tables. False if that leaves a variable no state.
  bool DropImpossibleStates();

  // One tree for the whole query, or one for each of the lowest targets if that is cheaper.
  std::vector<PlanStep> Cheapest();
  // Eliminates everything else for one posterior.
  PlanStep ForPosterior(const std::vector<VariableId>& scope, bool is_first);

 private:
  std::vector<bool> Needed(const std::vector<VariableId>& targets) const;
  TreeShape ShapeFor(const std::vector<VariableId>& targets, bool is_first);
  std::vector<bool> TablesReached(const std::vector<VariableId>& targets,
                                  const std::vector<bool>& is_needed) const;
  bool FindsPossibleWorld();
  std::vector<VariableId> LowestTargets() const;
  std::vector<PlanStep> SplitBy(const std::vector<VariableId>& lowest, double most_cells);

  const CompiledNetwork& compiled_;
  const Network& network_;
  const Query& query_;
  Ordering ordering_;
  Context& context_;
  std::vector<VariableId> observed_;
  Domains domains_;
};

}  // namespace lyceum::inference
