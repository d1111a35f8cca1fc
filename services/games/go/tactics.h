// What the playouts and the priors both ask about captures and escapes.
#pragma once

#include "services/games/go/playout_board.h"

namespace lyceum::games::go {

// Calls `visit` with one stone of each chain that has any among `stones`.
template <size_t Words>
void ForChains(const PlayoutBoard<Words>& board, PointSet<Words> stones, const auto& visit) {
  while (!stones.empty()) {
    const Point stone = stones.First();
    stones -= board.ChainAt(stone).stones;
    visit(stone);
  }
}

template <size_t Words>
bool IsSelfAtari(const PlayoutBoard<Words>& board, Point point) {
  return !HasSeveral(SidesWith(board.ShapeAt(point), 0)) &&
         board.LibertiesAfter(point, board.to_move()).Few() < 2;
}

// Calls `visit` with each legal move that captures a neighbour of one of the mover's chains.
template <size_t Words>
void ForCounterCaptures(const PlayoutBoard<Words>& board, Point stone, const auto& visit) {
  const auto attackers = board.ChainAt(stone).reach & board.stones().of[Other(board.to_move())];
  ForChains(board, attackers, [&](Point attacker) {
    const auto liberties = board.LibertiesAt(attacker);
    if (liberties.Few() == 1 && board.IsLegal(liberties.First())) visit(liberties.First());
  });
}

// The middle of a small eye space of the opponent's that includes the empty point, where a stone
// leaves room for only one eye. `kPass` if there is none.
template <size_t Words>
Point VitalPoint(const PlayoutBoard<Words>& board, Point point) {
  const auto open_sides = [&](Point each) { return SidesWith(board.ShapeAt(each), 0); };
  const auto is_enclosed = [&](Point each) {
    return SidesWith(board.ShapeAt(each), MarkOf(board.to_move())) == 0;
  };
  if (!is_enclosed(point) || open_sides(point) == 0) return kPass;
  if (!HasSeveral(open_sides(point)))
    point = board.Neighbour(point, std::countr_zero(open_sides(point)) / 2);
  bool is_vital = is_enclosed(point) && HasSeveral(open_sides(point));
  if (!is_vital) return kPass;
  board.ForSides(point, 0, [&](Point end) {
    is_vital = is_vital && is_enclosed(end) && !HasSeveral(open_sides(end));
  });
  return is_vital ? point : kPass;
}

// Reads whether a chain can be kept in atari until it dies.
template <size_t Words>
class Ladder {
 public:
  Ladder(const Grid<Words>& grid, Point prey, Color color)
      : grid_(grid), prey_(Set::Of(prey)), color_(color) {}

  // The hunter plays at one of the prey's two liberties.
  bool IsCaughtBy(Stones<Words> stones, Point atari) {
    if (--steps_left_ < 0 || !stones.Place(grid_, atari, Other(color_))) return false;
    const Set chain = grid_.Flood(prey_, stones.of[color_]);
    const Set liberties = LibertiesOf(stones, chain);
    if (liberties.Few() != 1) return false;
    for (Set hunters = grid_.Grown(chain) & stones.of[Other(color_)]; !hunters.empty();) {
      const Set hunter = grid_.Flood(Set::Of(hunters.First()), stones.of[Other(color_)]);
      if (LibertiesOf(stones, hunter).Few() == 1) return false;
      hunters -= hunter;
    }
    return IsCaughtAfter(stones, liberties.First());
  }

  // The prey runs to its last liberty.
  bool IsCaughtAfter(Stones<Words> stones, Point escape) {
    if (!stones.Place(grid_, escape, color_)) return true;
    const Set liberties = LibertiesOf(stones, grid_.Flood(prey_, stones.of[color_]));
    if (liberties.Few() != 2) return liberties.Few() < 2;
    const Point first = liberties.First();
    return IsCaughtBy(stones, first) || IsCaughtBy(stones, (liberties - Set::Of(first)).First());
  }

 private:
  using Set = PointSet<Words>;

  Set LibertiesOf(const Stones<Words>& stones, const Set& chain) const {
    return grid_.Grown(chain) & stones.Empty(grid_);
  }

  const Grid<Words>& grid_;
  Set prey_;
  Color color_;
  int steps_left_ = 100;  // Enough for both sides of a ladder across the largest board.
};

}  // namespace lyceum::games::go
