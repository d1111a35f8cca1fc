#include "services/learning/trees/tree_text.h"

#include <fmt/core.h>

#include "absl/strings/str_replace.h"
#include "services/core/text.h"
#include "services/learning/data/dataset.h"

namespace lyceum::learning {
namespace {

// These keep the text in proportion to the tree.
constexpr size_t kDeepestIndent = 50;
constexpr size_t kLongestName = 200;

size_t ShownChildren(const Tree& tree, const Node& node) {
  return tree.ChildCount(node) - (node.test == Node::Test::kCategory ? 1 : 0);
}

// A leaf's class, with its rows and after a slash those of other classes; or a fork's feature.
std::string Caption(const Tree& tree, const Node& node, const Schema& schema) {
  if (!node.is_leaf()) return Abbreviate(schema.features[node.subject].name, kLongestName);
  uint32_t wrong = 0;
  tree.ForEachClass(
      node, [&](ClassCount count) { wrong += count.label == node.subject ? 0 : count.rows; });
  return fmt::format("{} ({}{})", Abbreviate(schema.label.categories[node.subject], kLongestName),
                     node.rows, wrong > 0 ? fmt::format("/{}", wrong) : "");
}

std::string Indent(size_t depth) {
  std::string indent;
  for (size_t i = 0; i < std::min(depth, kDeepestIndent); ++i) indent += "|   ";
  return depth > kDeepestIndent ? fmt::format("{}[{}] ", indent, depth) : indent;
}

// Graphviz reads entities, too, in a quoted label.
std::string Escaped(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

}  // namespace

std::string Condition(const Tree& tree, const Node& fork, size_t child, const Column& column) {
  std::string condition;
  bool takes_missing = fork.missing_goes_right == (child == 1);
  if (fork.test == Node::Test::kCategory) {
    const std::span<const uint32_t> list = tree.branches[fork.branch_list];
    condition = "= " + Abbreviate(column.categories[list[child]], kLongestName);
    takes_missing = list.back() == child;
  } else if (std::abs(fork.threshold) > 2 * Dataset::kLargestValue) {
    return takes_missing ? "is missing" : "is known";
  } else {
    condition = (child == 0 ? "<= " : "> ") + column.Spell(fork.threshold);
  }
  return fork.saw_missing && takes_missing ? condition + " or missing" : condition;
}

TreeSize SizeOf(const Tree& tree) {
  const size_t leaves = std::ranges::count_if(tree.nodes, &Node::is_leaf);
  return {tree.nodes.size() - tree.branches.size(), leaves - tree.branches.size()};
}

std::string TreeText(const Tree& tree, const Schema& schema) {
  struct Visit {
    const Node* fork;
    size_t next_child = 0;
  };
  const Node& root = tree.nodes.front();
  std::string text = root.is_leaf() ? ": " + Caption(tree, root, schema) + "\n" : "";
  std::vector<Visit> path = {{&root}};
  while (!path.empty()) {
    const Node& fork = *path.back().fork;
    const size_t branch = path.back().next_child++;
    if (branch == ShownChildren(tree, fork)) {
      path.pop_back();
      continue;
    }
    const Node& child = tree.nodes[fork.link + branch];
    text += fmt::format("{}{} {}{}\n", Indent(path.size() - 1), Caption(tree, fork, schema),
                        Condition(tree, fork, branch, schema.features[fork.subject]),
                        child.is_leaf() ? ": " + Caption(tree, child, schema) : "");
    path.push_back({&child});
  }
  const TreeSize size = SizeOf(tree);
  return text +
         fmt::format("\nNumber of leaves: {}\nSize of the tree: {}\n", size.leaves, size.nodes);
}

std::string TreeGraphviz(const Tree& tree, const Schema& schema) {
  std::string text = "digraph tree {\n";
  std::vector<size_t> queue = {0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Node& node = tree.nodes[queue[next]];
    text += fmt::format("  n{} [label=\"{}\"{}];\n", next, Escaped(Caption(tree, node, schema)),
                        node.is_leaf() ? ", shape=box" : "");
    for (size_t child = 0; child < ShownChildren(tree, node); ++child) {
      text += fmt::format("  n{} -> n{} [label=\"{}\"];\n", next, queue.size(),
                          Escaped(Condition(tree, node, child, schema.features[node.subject])));
      queue.push_back(node.link + child);
    }
  }
  return text + "}\n";
}

}  // namespace lyceum::learning
