// What is known of a position's moves before any playout, as playouts that are taken as played.
#pragma once

#include "services/games/go/tactics.h"

namespace lyceum::games::go {

struct Prior {
  float wins = 0;
  float games = 0;
};

template <size_t Words>
class Priors {
 public:
  explicit Priors(const PlayoutBoard<Words>& board) : board_(board), mover_(board.to_move()) {
    ForChains(board, board.stones().of[Other(mover_)], [&](Point stone) { AddAttacks(stone); });
    ForChains(board, board.stones().of[mover_], [&](Point stone) { AddDefences(stone); });
    if (board.last() != kPass) AddNearness();
    const Grid<Words>& grid = board.grid();
    open_ = grid.all - grid.Grown(grid.Grown(grid.Grown(grid.all - board.empty())));
  }

  // Of a legal move.
  Prior Of(Point move) const {
    Prior prior = {found_[move].wins + kEven / 2, found_[move].games + kEven};
    if (Urgent()[mover_][board_.ShapeAt(move)]) Add(prior, kUrgentShape);
    if (IsSelfAtari(board_, move)) Add(prior, kSelfAtari);
    if (open_.Has(move)) {
      const int line = board_.grid().LineOf(move);
      if (line <= 4) Add(prior, line <= 2 ? kLowInTheOpen : kHighInTheOpen);
    }
    return prior;
  }

 private:
  using Set = PointSet<Words>;

  // In games; won if positive, and otherwise lost.
  static constexpr float kEven = 10;
  static constexpr float kUrgentShape = 10;
  static constexpr float kSelfAtari = -15;
  static constexpr float kLowInTheOpen = -20;
  static constexpr float kHighInTheOpen = 6;
  static constexpr float kOneStone = 12;
  static constexpr float kSeveralStones = 28;
  static constexpr float kLadder = 12;
  static constexpr float kHopelessEscape = -20;
  static constexpr std::array<float, 3> kByDistance = {14, 12, 5};

  static void Add(Prior& prior, float games) {
    prior.wins += std::max(games, 0.0F);
    prior.games += std::max(games, -games);
  }

  float WorthOf(Point stone) const {
    return board_.ChainAt(stone).stones.Few() == 1 ? kOneStone : kSeveralStones;
  }

  void AddAttacks(Point stone) {
    const Set liberties = board_.LibertiesAt(stone);
    if (liberties.Few() == 1) Add(found_[liberties.First()], WorthOf(stone));
    if (liberties.Few() != 2) return;
    liberties.ForEach([&](Point atari) {
      const Point escape = (liberties - Set::Of(atari)).First();
      if ((board_.LibertiesAfter(escape, Other(mover_)) - Set::Of(atari)).Few() <= 2 &&
          Ladder(board_.grid(), stone, Other(mover_)).IsCaughtBy(board_.stones(), atari)) {
        Add(found_[atari], kLadder);
      }
    });
  }

  void AddDefences(Point stone) {
    const Set liberties = board_.LibertiesAt(stone);
    if (liberties.Few() != 1) return;
    ForCounterCaptures(board_, stone, [&](Point move) { Add(found_[move], WorthOf(stone)); });
    const Point escape = liberties.First();
    const bool is_caught =
        Ladder(board_.grid(), stone, mover_).IsCaughtAfter(board_.stones(), escape);
    Add(found_[escape], is_caught ? kHopelessEscape : WorthOf(stone));
  }

  // By steps from the last move, where a whole chain is one step.
  void AddNearness() {
    Set reached = board_.ChainAt(board_.last()).stones;
    for (const float games : kByDistance) {
      const Set ring = board_.grid().Grown(reached) - reached;
      (ring & board_.empty()).ForEach([&](Point point) { Add(found_[point], games); });
      reached |= ring;
      ForChains(board_, ring - board_.empty(),
                [&](Point stone) { reached |= board_.ChainAt(stone).stones; });
    }
  }

  const PlayoutBoard<Words>& board_;
  Color mover_;
  Set open_;  // Far from any stone.
  std::array<Prior, Words * kWordBits> found_{};
};

}  // namespace lyceum::games::go
