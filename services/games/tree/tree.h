// An explicit tree of max, min and chance nodes, as exercises set them. A position is a tree, and a
// move is a child: its name, or else its number from 1. A search always goes to the leaves.
#pragma once

#include <vector>

#include "services/games/game.h"
#include "services/games/tree/written_tree.h"

namespace lyceum::games {

class Tree : public GameDefaults {
 public:
  static constexpr bool kShowsEveryNode = true;
  static constexpr size_t kMaxNodes = 50'000;

  using State = uint32_t;  // A node.
  using Move = uint32_t;   // The node that it leads to.
  using Moves = std::vector<Move>;

  static Description Describe();
  static absl::StatusOr<Opened<Tree, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"max", "min"}; }

  bool IsOver(State state) const { return nodes_[state].children.empty(); }
  double Payoff(State state) const { return nodes_[state].value; }
  Player ToMove(State state) const { return nodes_[state].player; }
  void LegalMoves(State state, Moves& moves) const { moves = nodes_[state].children; }
  static State After(State /*state*/, Move move) { return move; }
  uint64_t Hash(State state) const { return nodes_[state].hash; }
  static bool UsesDepth(State /*state*/) { return false; }
  ValueBounds Bounds(State /*state*/) const { return bounds_; }
  void Probabilities(State state, const Moves& moves, std::span<double> out) const;

  std::string PositionText(State state) const;
  std::string MoveText(State /*state*/, Move move) const { return nodes_[move].name; }
  absl::StatusOr<Move> ParseMove(State state, std::string_view text) const;
  Board Draw(State state) const;

 private:
  struct Node {
    std::string name;
    Player player = 0;
    double value = 0;
    double probability = 0;
    uint64_t hash = 0;
    std::vector<Move> children;
  };

  absl::StatusOr<State> Add(const WrittenTree& written, Player next_player);
  absl::Status LabelChildren(const WrittenTree& written, const Node& node);
  void Write(State state, std::string& text) const;

  std::vector<Node> nodes_;
  ValueBounds bounds_{1e300, -1e300};  // Of all leaves.
};

// A search never stops above the leaves, unless its budget runs out.
struct MiddleValue {
  static Description Describe() {
    return {"middle", "Halfway between the lowest and the highest leaf."};
  }

  explicit MiddleValue(const Tree& game) : bounds(game.Bounds(0)) {}
  double operator()(Tree::State /*state*/) const { return (bounds.lowest + bounds.highest) / 2; }

  ValueBounds bounds;
};

}  // namespace lyceum::games
