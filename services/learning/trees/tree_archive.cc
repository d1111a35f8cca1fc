#include "services/learning/trees/tree_archive.h"

namespace lyceum::learning {
namespace {

// A node starts with a number that has its test in the lowest two bits. Above them, a leaf has its
// number of classes, and a fork has two flags and then its feature.
constexpr uint32_t kTestMask = 3;
constexpr uint32_t kClassesShift = 2;
constexpr uint32_t kSawMissing = 4;
constexpr uint32_t kMissingGoesRight = 8;
constexpr uint32_t kFeatureShift = 4;

// LEB128.
void PutNumber(uint32_t number, ArchiveWriter& writer) {
  for (; number >= 0x80; number >>= 7) writer.bytes().push_back(static_cast<char>(number | 0x80));
  writer.bytes().push_back(static_cast<char>(number));
}

uint32_t GetNumber(ArchiveReader& reader) {
  uint32_t number = 0;
  for (int shift = 0; reader.Require(shift < 32); shift += 7) {
    const uint32_t byte = reader.Get<uint8_t>();
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return number;
}

void SaveNode(const Tree& tree, const Node& node, ArchiveWriter& writer) {
  if (node.is_leaf()) {
    PutNumber((node.link == 0 ? 1 : tree.mixtures[node.link - 1].size()) << kClassesShift, writer);
    tree.ForEachClass(node, [&](ClassCount count) {
      PutNumber(count.label, writer);
      PutNumber(count.rows, writer);
    });
    return;
  }
  PutNumber(static_cast<uint32_t>(node.test) | (node.saw_missing ? kSawMissing : 0) |
                (node.missing_goes_right ? kMissingGoesRight : 0) |
                static_cast<uint32_t>(node.subject) << kFeatureShift,
            writer);
  if (node.test != Node::Test::kCategory) return writer.Put(node.threshold);
  PutNumber(tree.ChildCount(node), writer);
  for (const uint32_t entry : tree.branches[node.branch_list]) PutNumber(entry, writer);
}

void LoadCounts(ArchiveReader& reader, const Schema& schema, size_t size,
                std::vector<ClassCount>& counts) {
  counts.clear();
  uint64_t total = 0;
  while (reader.ok() && counts.size() < size) {
    const ClassCount count{.label = GetNumber(reader), .rows = GetNumber(reader)};
    reader.Require(count.label < schema.class_count() && count.rows > 0 &&
                   (counts.empty() || counts.back().label < count.label));
    total += count.rows;
    counts.push_back(count);
  }
  reader.Require(size > 0 && total <= UINT32_MAX);
}

void LoadBranches(ArchiveReader& reader, const Column& column, Tree& tree) {
  const uint32_t child_count = GetNumber(reader);
  uint32_t least = 0;
  for (uint32_t i = 1; reader.ok() && i < child_count; ++i) {
    const uint32_t category = GetNumber(reader);
    reader.Require(category >= least && category < column.categories.size());
    tree.branches.Append(category);
    least = category + 1;
  }
  const uint32_t child_for_missing = GetNumber(reader);
  reader.Require(child_count > 2 && child_for_missing < child_count);
  tree.branches.Append(child_for_missing);
  tree.branches.EndRow();
}

Node LoadFork(ArchiveReader& reader, const Schema& schema, uint32_t head, Tree& tree) {
  Node fork{.test = static_cast<Node::Test>(head & kTestMask),
            .saw_missing = (head & kSawMissing) != 0,
            .missing_goes_right = (head & kMissingGoesRight) != 0,
            .subject = head >> kFeatureShift};
  if (!reader.Require(fork.subject < schema.features.size())) return fork;
  const Column& column = schema.features[fork.subject];
  reader.Require(column.is_category() == (fork.test != Node::Test::kNumber));
  reader.Require(fork.test != Node::Test::kRank || tree.ranks.size() > 0);
  if (fork.test == Node::Test::kCategory) {
    fork.branch_list = tree.branches.size();
    LoadBranches(reader, column, tree);
  } else {
    fork.threshold = reader.Get<float>();
  }
  return fork;
}

void LoadRanks(ArchiveReader& reader, const Schema& schema, Tree& tree) {
  if (GetNumber(reader) == 0) return;
  for (const Column& column : schema.features) {
    const size_t size = column.is_category() ? column.categories.size() + 1 : 0;
    if (!reader.Require(GetNumber(reader) == size)) return;
    for (size_t i = 0; i < size; ++i) tree.ranks.Append(reader.Get<uint8_t>());
    tree.ranks.EndRow();
  }
}

}  // namespace

void SaveTree(const Tree& tree, ArchiveWriter& writer) {
  PutNumber(tree.ranks.size() > 0 ? 1 : 0, writer);
  for (size_t feature = 0; feature < tree.ranks.size(); ++feature) {
    PutNumber(tree.ranks[feature].size(), writer);
    for (const uint8_t rank : tree.ranks[feature]) writer.Put(rank);
  }
  std::vector<uint32_t> queue = {0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Node& node = tree.nodes[queue[next]];
    SaveNode(tree, node, writer);
    for (size_t child = 0; child < tree.ChildCount(node); ++child)
      queue.push_back(node.link + child);
  }
}

Tree LoadTree(ArchiveReader& reader, const Schema& schema) {
  Tree tree;
  LoadRanks(reader, schema, tree);
  std::vector<ClassCount> counts;
  for (size_t index = 0; reader.ok() && index < tree.nodes.size(); ++index) {
    const uint32_t head = GetNumber(reader);
    if ((head & kTestMask) == 0) {
      LoadCounts(reader, schema, head >> kClassesShift, counts);
      if (reader.ok()) tree.SetLeaf(index, counts);
    } else {
      const Node fork = LoadFork(reader, schema, head, tree);
      if (reader.ok()) tree.SetFork(index, fork);
    }
  }
  tree.nodes.shrink_to_fit();
  return tree;
}

}  // namespace lyceum::learning
