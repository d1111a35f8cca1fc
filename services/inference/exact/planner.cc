#include "services/inference/exact/planner.h"

#include <algorithm>

#include "services/inference/networks/forward.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

// Planning a tree takes about as long for each table as propagating through this many cells.
constexpr double kCellsPerPlannedTable = 100;
// A tree that needs more memory than this is split even if that takes longer.
constexpr double kLargeBytes = 1 << 30;
constexpr double kSlowdownToSaveMemory = 8;

}  // namespace

QueryPlanner::QueryPlanner(const CompiledNetwork& compiled, const Query& query, Ordering ordering,
                           Context& context)
    : compiled_(compiled),
      network_(compiled.network()),
      query_(query),
      ordering_(ordering),
      context_(context),
      observed_(ObservedIn(query.evidence)),
      domains_(network_) {
  domains_.Observe(query.evidence);
}

// A flag for each table: all but those of barren variables.
std::vector<bool> QueryPlanner::Needed(const std::vector<VariableId>& targets) const {
  if (network_.is_markov || query_.kind == Query::Kind::kExplanation) {
    return std::vector<bool>(network_.tables.size(), true);
  }
  std::vector<VariableId> roots = observed_;
  if (query_.kind != Query::Kind::kEvidence)
    roots.insert(roots.end(), targets.begin(), targets.end());
  return WithAncestors(network_, std::move(roots));
}

bool QueryPlanner::DropImpossibleStates() {
  const std::vector<bool> is_needed = Needed(query_.targets);
  std::vector<uint32_t> tables;
  for (uint32_t table = 0; table < is_needed.size(); ++table) {
    if (is_needed[table] && compiled_.HasZeros(table)) tables.push_back(table);
  }
  return tables.empty() ||
         domains_.DropImpossible(network_, compiled_.tables_of(), tables, context_);
}

// The needed tables that are not separated from the targets by variables with one state.
std::vector<bool> QueryPlanner::TablesReached(const std::vector<VariableId>& targets,
                                              const std::vector<bool>& is_needed) const {
  std::vector<bool> is_reached(is_needed.size());
  std::vector<bool> is_seen(network_.size());
  std::vector<VariableId> open = targets;
  while (!open.empty()) {
    const VariableId variable = open.back();
    open.pop_back();
    if (is_seen[variable] || domains_.sizes()[variable] == 1) continue;
    is_seen[variable] = true;
    for (const uint32_t table : compiled_.tables_of()[variable]) {
      if (is_reached[table] || !is_needed[table]) continue;
      is_reached[table] = true;
      const std::vector<VariableId>& scope = network_.tables[table].variables;
      open.insert(open.end(), scope.begin(), scope.end());
    }
  }
  return is_reached;
}

bool QueryPlanner::FindsPossibleWorld() {
  constexpr int kAttempts = 20;
  if (network_.is_markov) return false;
  const ForwardSampler sampler(network_, query_.evidence, {});
  Random random(1);
  std::vector<uint32_t> states(network_.size());
  for (int i = 0; i < kAttempts; ++i) {
    if (sampler.DrawWeighted(random, states) != kLogZero) return true;
  }
  return false;
}

TreeShape QueryPlanner::ShapeFor(const std::vector<VariableId>& targets, bool is_first) {
  const std::vector<bool> is_needed = Needed(targets);
  const bool is_posterior =
      query_.kind == Query::Kind::kMarginals || query_.kind == Query::Kind::kJoint;
  const std::vector<bool> is_reached = is_posterior ? TablesReached(targets, is_needed) : is_needed;
  const auto is_constant = [&](uint32_t table) {
    return std::ranges::all_of(network_.tables[table].variables,
                               [&](VariableId each) { return domains_.sizes()[each] == 1; });
  };
  // A part that is d-separated from the targets can still make the evidence impossible.
  std::vector<uint32_t> doubtful;
  for (uint32_t table = 0; is_first && table < is_needed.size(); ++table) {
    if (is_needed[table] && !is_reached[table] && compiled_.HasZeros(table))
      doubtful.push_back(table);
  }
  if (!std::ranges::all_of(doubtful, is_constant) && FindsPossibleWorld()) doubtful.clear();
  TreeShape shape{domains_.sizes(), std::move(doubtful), {}, ordering_};
  for (uint32_t table = 0; table < is_needed.size(); ++table) {
    if (is_reached[table]) shape.tables.push_back(table);
  }
  context_.ShouldStop(is_needed.size());
  return shape;
}

PlanStep QueryPlanner::ForPosterior(const std::vector<VariableId>& scope, bool is_first) {
  TreeShape shape = ShapeFor(scope, is_first);
  shape.kept = scope;
  return {compiled_.TreeFor(std::move(shape), context_), {.joint = true}};
}

// The targets that are above neither the evidence nor another target.
std::vector<VariableId> QueryPlanner::LowestTargets() const {
  std::vector<VariableId> below = observed_;
  for (const VariableId target : query_.targets) {
    for (const VariableId parent : network_.Parents(target)) below.push_back(parent);
  }
  const std::vector<bool> is_above = WithAncestors(network_, std::move(below));
  std::vector<VariableId> lowest = query_.targets;
  std::erase_if(lowest, [&](VariableId target) { return is_above[target]; });
  return lowest;
}

// To each of the lowest targets the others are barren, so the arcs into them close no loops.
// Empty if the trees come to more than `most_cells`.
std::vector<PlanStep> QueryPlanner::SplitBy(const std::vector<VariableId>& lowest,
                                            double most_cells) {
  std::vector<PlanStep> steps;
  std::vector<VariableId> left = query_.targets;
  uint64_t bytes = 0;
  for (const VariableId target : lowest) {
    const std::vector<bool> is_needed = Needed({target});
    Wanted wanted;
    std::ranges::copy_if(left, std::back_inserter(wanted.marginals),
                         [&](VariableId each) { return is_needed[each]; });
    std::erase_if(left, [&](VariableId each) { return is_needed[each]; });
    auto tree = compiled_.TreeFor(ShapeFor(wanted.marginals, steps.empty()), context_);
    most_cells -= tree->cells();
    context_.FitsInMemory(bytes += tree->MemoryBytes());
    if (most_cells < 0 || !tree->is_feasible() || context_.stopped()) return {};
    steps.push_back({std::move(tree), std::move(wanted)});
  }
  return steps;
}

std::vector<PlanStep> QueryPlanner::Cheapest() {
  if (query_.kind == Query::Kind::kJoint) return {ForPosterior(query_.targets, true)};
  PlanStep whole{compiled_.TreeFor(ShapeFor(query_.targets, true), context_)};
  if (query_.kind != Query::Kind::kMarginals) return {std::move(whole)};
  whole.wanted.marginals = query_.targets;
  const JunctionTree& tree = *whole.tree;
  const double planning = kCellsPerPlannedTable * static_cast<double>(tree.shape().tables.size());
  if (network_.is_markov || tree.cells() < 2 * planning) return {std::move(whole)};
  const std::vector<VariableId> lowest = LowestTargets();
  const bool is_large =
      !tree.is_feasible() || Propagation::MemoryBytes(tree, whole.wanted) > kLargeBytes;
  if (lowest.size() > 1 && tree.cells() > planning * static_cast<double>(lowest.size())) {
    std::vector<PlanStep> steps =
        SplitBy(lowest, tree.cells() * (is_large ? kSlowdownToSaveMemory : 1));
    if (!steps.empty()) return steps;
  }
  return {std::move(whole)};
}

}  // namespace lyceum::inference
