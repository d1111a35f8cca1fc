#include "services/learning/trees/tree_vote.h"

#include <fmt/core.h>

#include <array>

#include "services/core/text.h"
#include "services/learning/trees/tree_archive.h"
#include "services/learning/trees/tree_text.h"

namespace lyceum::learning {
namespace {

void AddShares(const Walk& walk, float* shares) {
  const Node& leaf = *walk.node;
  walk.tree->ForEachClass(leaf, [&](ClassCount count) {
    shares[count.label] +=
        leaf.link == 0 ? 1 : static_cast<float>(count.rows) / static_cast<float>(leaf.rows);
  });
}

}  // namespace

void TreeVote::Predict(const Dataset& data, size_t first_row, MatrixRef out) const {
  out.setZero();
  const auto row_count = static_cast<size_t>(out.rows());
  std::array<Walk, kMostWalks> walks;
  std::array<float*, kMostWalks> shares;
  size_t waiting = 0;
  const auto finish_walks = [&] {
    FindLeaves(std::span(walks).first(waiting));
    for (size_t i = 0; i < waiting; ++i) AddShares(walks[i], shares[i]);
    waiting = 0;
  };
  // A tree at a time, which then stays in the cache; a single row walks many trees at once.
  for (const Tree& tree : trees_) {
    for (size_t row = 0; row < row_count; ++row) {
      walks[waiting] = {.tree = &tree, .row = RowOf(data.values, first_row + row).data()};
      shares[waiting] = RowOf(out, row).data();
      if (++waiting == kMostWalks) finish_walks();
    }
  }
  finish_walks();
  if (trees_.size() > 1) out /= static_cast<float>(trees_.size());
}

void TreeVote::Save(ArchiveWriter& writer) const {
  writer.Put<uint64_t>(trees_.size());
  for (const Tree& tree : trees_) SaveTree(tree, writer);
}

std::unique_ptr<Predictor> TreeVote::Load(ArchiveReader& reader, const Schema& schema) {
  const size_t count = reader.GetCount();
  reader.Require(count > 0 && count <= kMostTrees);
  std::vector<Tree> trees;
  while (reader.ok() && trees.size() < count) trees.push_back(LoadTree(reader, schema));
  return std::make_unique<TreeVote>(std::move(trees));
}

std::string TreeVote::Summary() const {
  size_t nodes = 0;
  for (const Tree& tree : trees_) nodes += SizeOf(tree).nodes;
  if (trees_.size() == 1) return "decision tree of " + Counted(nodes, "node");
  return fmt::format("forest of {} trees, {} nodes", trees_.size(), nodes);
}

std::string TreeVote::Text(const Schema& schema) const {
  return is_printable() ? TreeText(trees_.front(), schema) : "";
}

std::string TreeVote::Graphviz(const Schema& schema) const {
  return is_printable() ? TreeGraphviz(trees_.front(), schema) : "";
}

}  // namespace lyceum::learning
