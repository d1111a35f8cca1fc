#include "services/learning/trees/pruning.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace lyceum::learning {
namespace {

// In favour of the smaller tree.
constexpr double kTolerance = 0.1;

struct Subtree {
  std::vector<ClassCount> counts;  // Given up to the parent, unless it is a leaf.
  double errors = 0;
  bool is_leaf = true;
};

void MergeEqualClasses(std::vector<ClassCount>& counts) {
  std::ranges::sort(counts, {}, &ClassCount::label);
  size_t last = 0;
  for (size_t i = 1; i < counts.size(); ++i) {
    if (counts[i].label == counts[last].label) {
      counts[last].rows += counts[i].rows;
    } else {
      counts[++last] = counts[i];
    }
  }
  counts.resize(last + 1);
}

double ErrorsAsLeaf(std::span<const ClassCount> counts, const ErrorEstimate& estimate) {
  double rows = 0;
  for (const ClassCount& count : counts) rows += count.rows;
  return estimate(rows, rows - std::ranges::max(counts, {}, &ClassCount::rows).rows);
}

void AddChildren(const Tree& tree, const Node& fork, std::span<Subtree> subtrees, Subtree& parent) {
  // The leaf for other categories repeats its parent's rows.
  const size_t count = tree.ChildCount(fork) - (fork.test == Node::Test::kCategory ? 1 : 0);
  for (Subtree& child : subtrees.subspan(fork.link, count)) {
    parent.errors += child.errors;
    parent.counts.insert(parent.counts.end(), child.counts.begin(), child.counts.end());
    if (!child.is_leaf) child.counts = std::vector<ClassCount>();
  }
  MergeEqualClasses(parent.counts);
}

Tree CopyWhatIsKept(const Tree& tree, std::span<const Subtree> subtrees) {
  Tree kept;
  std::vector<uint32_t> sources = {0};
  for (size_t index = 0; index < sources.size(); ++index) {
    const Subtree& subtree = subtrees[sources[index]];
    if (subtree.is_leaf) {
      kept.SetLeaf(index, subtree.counts);
      continue;
    }
    Node fork = tree.nodes[sources[index]];
    for (size_t child = 0; child < tree.ChildCount(fork); ++child)
      sources.push_back(fork.link + child);
    if (fork.test == Node::Test::kCategory) {
      kept.branches.AddRow(tree.branches[fork.branch_list]);
      fork.branch_list = kept.branches.size() - 1;
    }
    kept.SetFork(index, fork);
  }
  return kept;
}

}  // namespace

ErrorEstimate::ErrorEstimate(double confidence) : confidence_(confidence) {
  // The normal quantile, by bisection.
  double step = 16;
  for (int i = 0; i < 50; ++i, step /= 2) {
    if (std::erfc((deviations_ + step) / std::numbers::sqrt2) / 2 > confidence) deviations_ += step;
  }
}

double ErrorEstimate::operator()(double rows, double errors) const {
  if (errors == 0) return rows * (1 - std::pow(confidence_, 1 / rows));
  // Wilson's interval, with a correction for continuity.
  const double observed = errors + 0.5;
  const double square = deviations_ * deviations_;
  const double spread = std::sqrt(observed * (1 - observed / rows) + square / 4);
  return rows * (observed + square / 2 + deviations_ * spread) / (rows + square);
}

Tree Pruned(const Tree& tree, double confidence, const Schema& schema, Context& context) {
  const ErrorEstimate estimate(confidence);
  std::vector<Subtree> subtrees(tree.nodes.size());
  for (size_t index = tree.nodes.size(); index-- > 0;) {
    const Node& node = tree.nodes[index];
    Subtree& subtree = subtrees[index];
    if (node.is_leaf()) {
      tree.ForEachClass(node, [&](ClassCount count) { subtree.counts.push_back(count); });
      subtree.errors = ErrorsAsLeaf(subtree.counts, estimate);
      continue;
    }
    AddChildren(tree, node, subtrees, subtree);
    const double as_leaf = ErrorsAsLeaf(subtree.counts, estimate);
    subtree.is_leaf = as_leaf <= subtree.errors + kTolerance;
    if (!subtree.is_leaf) continue;
    context.RecordStep([&] {
      return TraceStep{
          .kind = "prune",
          .subject = schema.features[node.subject].name,
          .detail = fmt::format("estimated errors {:.2f} as a leaf, {:.2f} as a subtree", as_leaf,
                                subtree.errors)};
    });
    subtree.errors = as_leaf;
  }
  return CopyWhatIsKept(tree, subtrees);
}

}  // namespace lyceum::learning
