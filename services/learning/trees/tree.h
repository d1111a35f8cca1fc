// A decision tree as a flat array. The root is first; the children of a node are side by side and
// come after it, so every walk ends.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/jagged_array.h"

namespace lyceum::learning {

struct ClassCount {
  uint32_t label;
  uint32_t rows;
};

struct Node {
  // The numbers are stored.
  enum class Test : uint8_t {
    kNone,      // A leaf.
    kNumber,    // The second child takes the values above `threshold`.
    kRank,      // The same, for a category's entry in `Tree::ranks`.
    kCategory,  // A child for each category in `Tree::branches`, and a leaf for all others.
  };

  Test test : 2 = Test::kNone;
  bool saw_missing : 1 = false;
  bool missing_goes_right : 1 = false;
  uint32_t subject : 28 = 0;  // The feature, or a leaf's commonest class.
  // The first child. For a leaf, one more than its row of `Tree::mixtures`, or 0 if it has one
  // class.
  uint32_t link = 0;
  union {
    float threshold = 0;
    uint32_t branch_list;
    uint32_t rows;  // Of a leaf.
  };

  bool is_leaf() const { return test == Test::kNone; }
};

struct Tree {
  std::vector<Node> nodes = std::vector<Node>(1);
  JaggedArray<ClassCount> mixtures;
  // The categories in rising order, and then which child takes a missing value.
  JaggedArray<uint32_t> branches;
  // Empty, or a row for each feature: the rank of each category, and then that of a missing value.
  JaggedArray<uint8_t> ranks;

  size_t ChildCount(const Node& node) const {
    if (node.test == Node::Test::kCategory) return branches[node.branch_list].size();
    return node.is_leaf() ? 0 : 2;
  }

  // `counts` must not be empty.
  void SetLeaf(size_t index, std::span<const ClassCount> counts);
  // Appends the children, to be set later, and returns the first one's index.
  uint32_t SetFork(size_t index, Node fork);

  template <typename Visit>
  void ForEachClass(const Node& leaf, Visit visit) const {
    if (leaf.link == 0) return visit(ClassCount{leaf.subject, leaf.rows});
    for (const ClassCount& count : mixtures[leaf.link - 1]) visit(count);
  }
};

// One row on its way down one tree.
struct Walk {
  const Tree* tree;
  const float* row;
  const Node* node;
};

constexpr size_t kMostWalks = 256;

// Takes up to `kMostWalks` walks from the root to a leaf.
void FindLeaves(std::span<Walk> walks);

}  // namespace lyceum::learning
