// The tree of the search, and what it learns from playouts.
#pragma once

#include <span>
#include <vector>

#include "services/games/go/priors.h"

namespace lyceum::games::go {

// Wins are those of the player who made the move.
struct Node {
  int16_t move = kPass;
  uint16_t child_count = 0;
  uint32_t first_child = 0;
  uint32_t visits = 0;
  float won = 0;  // Of those visits.
  Prior prior;
  float later_wins = 0;  // Of the playouts through its parent in which the move came at any time.
  float later_games = 0;

  // The two means, weighted as would minimize the error if the second were only biased.
  float Promise() const {
    constexpr float kSquaredBias = 1.0F / 2500;
    const float weight = 1 + later_games * kSquaredBias;
    return (later_wins + weight * (won + prior.wins)) /
           (later_games + weight * (static_cast<float>(visits) + prior.games));
  }
};

class Tree {
 public:
  // Nodes never move, since the room is reserved. Pages that are not reached cost nothing.
  explicit Tree(size_t capacity) {
    nodes_.reserve(capacity);
    nodes_.emplace_back();
  }

  Node& root() { return nodes_.front(); }
  bool HasRoomFor(size_t count) const { return nodes_.size() + count <= nodes_.capacity(); }
  std::span<Node> ChildrenOf(const Node& node) {
    return {nodes_.data() + node.first_child, node.child_count};
  }

  // A node's children are added one after another.
  void AddChild(Node& parent, Point move, Prior prior) {
    if (parent.child_count++ == 0) parent.first_child = static_cast<uint32_t>(nodes_.size());
    nodes_.push_back({.move = static_cast<int16_t>(move), .prior = prior});
  }

  Node& MostPromising(const Node& node) {
    Node* best = &nodes_[node.first_child];
    float most = -1;
    for (Node& child : ChildrenOf(node)) {
      const float promise = child.Promise();
      if (promise > most) best = &child;
      most = std::max(most, promise);
    }
    return *best;
  }

  // `path` starts at the root, and `moves` are those of the path and then of the playout.
  // `result` is from 0 to 1, for the player to move at the root.
  template <size_t Words>
  void Learn(std::span<Node* const> path, std::span<const int16_t> moves, float result) {
    PointMap<uint8_t, Words> first_by;  // 1 for that player, and 2 for the other.
    for (size_t ply = moves.size() + 1; ply-- > 0;) {
      const auto mover = static_cast<uint8_t>(1 + ply % 2);
      if (ply < moves.size()) first_by[moves[ply]] = mover;
      if (ply >= path.size()) continue;
      const float for_mover = mover == 1 ? result : 1 - result;
      ++path[ply]->visits;
      path[ply]->won += 1 - for_mover;
      first_by[kPass] = 0;
      const std::array<std::array<float, 2>, 2> credits = {{{0, 0}, {for_mover, 1}}};
      for (Node& child : ChildrenOf(*path[ply])) {
        const auto [wins, games] = credits[first_by[child.move] == mover ? 1 : 0];
        child.later_wins += wins;
        child.later_games += games;
      }
    }
  }

 private:
  std::vector<Node> nodes_;
};

}  // namespace lyceum::games::go
