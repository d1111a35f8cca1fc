#include "services/learning/trees/tree.h"

#include <array>
#include <cmath>

namespace lyceum::learning {
namespace {

size_t ChildForCategory(const Tree& tree, const Node& node, float value) {
  if (node.test == Node::Test::kRank) {
    const std::span<const uint8_t> ranks = tree.ranks[node.subject];
    const uint8_t rank = std::isnan(value) ? ranks.back() : ranks[static_cast<size_t>(value)];
    return static_cast<float>(rank) > node.threshold ? 1 : 0;
  }
  const std::span<const uint32_t> list = tree.branches[node.branch_list];
  if (std::isnan(value)) return list.back();
  const std::span<const uint32_t> categories = list.first(list.size() - 1);
  const auto category = static_cast<uint32_t>(value);
  const auto found = std::ranges::lower_bound(categories, category);
  const bool has_branch = found != categories.end() && *found == category;
  return has_branch ? found - categories.begin() : categories.size();
}

// Returns false, and stays, at a leaf. No jump depends on that, or on which way a number goes.
bool Step(Walk& walk) {
  const Node& node = *walk.node;
  const size_t is_fork = node.is_leaf() ? 0 : 1;
  const size_t fork_mask = -is_fork;
  const float value = walk.row[node.subject & fork_mask];
  size_t child = value > node.threshold ? 1 : 0;
  if (node.test > Node::Test::kNumber) [[unlikely]] {
    child = ChildForCategory(*walk.tree, node, value);
  } else if (std::isnan(value)) [[unlikely]] {
    child = node.missing_goes_right ? 1 : 0;
  }
  const Node* const nodes = walk.tree->nodes.data();
  const size_t here = walk.node - nodes;
  walk.node = nodes + (here + ((node.link + child - here) & fork_mask));
  __builtin_prefetch(walk.node);
  return is_fork != 0;
}

}  // namespace

void Tree::SetLeaf(size_t index, std::span<const ClassCount> counts) {
  Node leaf;
  leaf.subject = std::ranges::max(counts, {}, &ClassCount::rows).label;
  leaf.rows = 0;
  for (const ClassCount& count : counts) leaf.rows += count.rows;
  if (counts.size() > 1) {
    mixtures.AddRow(counts);
    leaf.link = mixtures.size();
  }
  nodes[index] = leaf;
}

uint32_t Tree::SetFork(size_t index, Node fork) {
  fork.link = nodes.size();
  nodes[index] = fork;
  for (size_t left = ChildCount(fork); left > 0; --left) nodes.emplace_back();
  return fork.link;
}

// The walks take turns, a step each, so that their cache misses overlap and no jump depends on
// which way a row goes.
void FindLeaves(std::span<Walk> walks) {
  std::array<Walk*, kMostWalks> going;
  size_t going_count = 0;
  for (Walk& walk : walks) {
    walk.node = walk.tree->nodes.data();
    going[going_count] = &walk;
    going_count += walk.node->is_leaf() ? 0 : 1;
  }
  while (going_count > 0) {
    size_t kept = 0;
    for (size_t i = 0; i < going_count; ++i) {
      Walk* const walk = going[i];
      going[kept] = walk;
      kept += Step(*walk) ? 1 : 0;
    }
    going_count = kept;
  }
}

}  // namespace lyceum::learning
