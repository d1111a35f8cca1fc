#include "services/games/tree/tree.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <set>

#include "services/core/random.h"
#include "services/core/text.h"

namespace lyceum::games {
namespace {

using Kind = WrittenTree::Kind;

constexpr double kLargestValue = 1e15;
constexpr size_t kLongestName = 40;

const char* NameOf(Player player) {
  return player == kChance ? "chance" : (player == 0 ? "max" : "min");
}

uint64_t HashWith(uint64_t hash, double number) {
  return Scramble(hash + std::bit_cast<uint64_t>(number));
}

// It must be one word of the text form.
bool IsName(const std::string& name) {
  return name.size() <= kLongestName && Printable(name) == name &&
         name.find_first_of(" ():=,#") == std::string::npos &&
         name.find("\xC2\xA0") == std::string::npos;
}

}  // namespace

Description Tree::Describe() {
  return {"tree",
          "An explicit game tree, such as max(min(3 12 8) min(2 4 6)) or the same in JSON. The "
          "reply shows each node's value and what was pruned."};
}

absl::StatusOr<Opened<Tree, Tree::State>> Tree::Open(const Setup& setup) {
  if (setup.position.empty())
    return IllegalPosition("give a tree as the position, such as max(min(3 12) min(2 4))");
  const bool is_json = setup.position.starts_with('[') || setup.position.starts_with('{');
  LYCEUM_ASSIGN_OR_RETURN(const WrittenTree written,
                          is_json ? ReadTreeJson(setup.position) : ReadTreeText(setup.position));
  Tree tree;
  LYCEUM_ASSIGN_OR_RETURN(const State root, tree.Add(written, 0));
  return Opened<Tree, State>{std::move(tree), root};
}

absl::StatusOr<Tree::State> Tree::Add(const WrittenTree& written, Player next_player) {
  Node node{.player = next_player, .value = written.value};
  if (written.kind == Kind::kLeaf) {
    if (std::abs(node.value) > kLargestValue)
      return IllegalPosition("a value must be between -1e15 and 1e15");
    node.player = 0;
    bounds_ = {std::min(bounds_.lowest, node.value), std::max(bounds_.highest, node.value)};
  } else if (written.children.empty()) {
    return IllegalPosition("a node that is not a number needs a child");
  } else if (written.kind != Kind::kUnmarked) {
    node.player =
        written.kind == Kind::kChanceNode ? kChance : (written.kind == Kind::kMax ? 0 : 1);
  }
  for (const WrittenTree& child : written.children) {
    LYCEUM_ASSIGN_OR_RETURN(node.children.emplace_back(),
                            Add(child, node.player == kChance ? next_player : 1 - node.player));
  }
  LYCEUM_RETURN_IF_ERROR(LabelChildren(written, node));
  node.hash = HashWith(Scramble(static_cast<uint64_t>(node.player) + 2), node.value);
  for (const Move child : node.children)
    node.hash = HashWith(node.hash ^ nodes_[child].hash, nodes_[child].probability);
  if (nodes_.size() == kMaxNodes)
    return IllegalPosition(fmt::format("a tree may have at most {} nodes", kMaxNodes));
  nodes_.push_back(std::move(node));
  return static_cast<State>(nodes_.size() - 1);
}

absl::Status Tree::LabelChildren(const WrittenTree& written, const Node& node) {
  std::set<std::string_view> names;
  double sum = 0;
  for (size_t i = 0; i < node.children.size(); ++i) {
    const WrittenTree& given = written.children[i];
    Node& child = nodes_[node.children[i]];
    child.name = given.name.empty() ? std::to_string(i + 1) : given.name;
    if (!IsName(child.name)) {
      return IllegalPosition(fmt::format("a name is one word of up to {} bytes, not '{}'",
                                         kLongestName, Abbreviate(child.name, 60)));
    }
    if (!names.insert(child.name).second)
      return IllegalPosition("two children of a node are called '" + child.name + "'");
    if (given.probability && node.player != kChance)
      return IllegalPosition("only the children of a chance node have probabilities");
    if (given.probability.has_value() != written.children.front().probability.has_value()) {
      return IllegalPosition("give a probability to all children of a chance node, or to none");
    }
    child.probability = given.probability.value_or(1.0 / static_cast<double>(node.children.size()));
    if (child.probability < 0) return IllegalPosition("a probability cannot be negative");
    sum += child.probability;
  }
  if (node.children.empty() || std::abs(sum - 1) < 1e-9) return absl::OkStatus();
  return IllegalPosition(
      fmt::format("the probabilities of a chance node add up to {:.10g}, not 1", sum));
}

void Tree::Probabilities(State /*state*/, const Moves& moves, std::span<double> out) const {
  std::ranges::transform(moves, out.begin(), [&](Move child) { return nodes_[child].probability; });
}

std::string Tree::PositionText(State state) const {
  std::string text;
  Write(state, text);
  return text;
}

void Tree::Write(State state, std::string& text) const {
  const Node& node = nodes_[state];
  text += node.children.empty() ? fmt::format("{}", node.value) : NameOf(node.player);
  for (size_t i = 0; i < node.children.size(); ++i) {
    const Node& child = nodes_[node.children[i]];
    text += i == 0 ? '(' : ' ';
    if (node.player == kChance) text += fmt::format("{}:", child.probability);
    if (child.name != std::to_string(i + 1)) text += child.name + "=";
    Write(node.children[i], text);
  }
  if (!node.children.empty()) text += ')';
}

absl::StatusOr<Tree::Move> Tree::ParseMove(State state, std::string_view text) const {
  for (const Move child : nodes_[state].children) {
    if (nodes_[child].name == text) return child;
  }
  return IllegalMove("the node has no child of that name or number");
}

// A row for each node, in preorder: its name and content, with its depth as the count.
Board Tree::Draw(State state) const {
  constexpr int kMostIndent = 40;
  Board board;
  std::vector<std::pair<State, int>> pending = {{state, 0}};
  while (!pending.empty()) {
    const auto [id, depth] = pending.back();
    pending.pop_back();
    const Node& node = nodes_[id];
    const Cell cell{depth == 0 ? "root" : node.name,
                    node.children.empty() ? fmt::format("{}", node.value) : NameOf(node.player),
                    depth};
    board.rows.push_back({cell});
    board.text +=
        fmt::format("{:{}}{}: {}\n", "", std::min(2 * depth, kMostIndent), cell.name, cell.piece);
    for (size_t i = node.children.size(); i-- > 0;)
      pending.emplace_back(node.children[i], depth + 1);
  }
  return board;
}

}  // namespace lyceum::games
