// The ways to give the unseen tiles to the players that agree with their counts and their passes.
// They are counted, not listed: tiles are given out in a fixed order, and what can still happen
// depends only on how many each player yet lacks.
#pragma once

#include <vector>

#include "services/core/random.h"
#include "services/games/dominoes/hand.h"

namespace lyceum::games::dominoes {

template <size_t Count>
using BySeat = std::array<std::array<double, Count>, kSeats>;

BySeat<kTiles> EqualWeights();

class Deals {
 public:
  // All deals are equally likely.
  explicit Deals(const Hand& hand);
  // A deal weighs the product of a weight for each tile and its holder.
  Deals(const Hand& hand, const BySeat<kTiles>& weights);

  // Their number, or their weight. The other methods need it to be above zero.
  double total() const { return ways_.back(); }
  // The probability that each seat holds each tile, known ones included.
  BySeat<kTiles> Holdings() const;
  // The probability that the seat has no tile of these.
  double ChanceOfNone(Seat seat, Tiles tiles) const;
  // The hand with every tile known.
  Hand Sample(Random& random) const;

 private:
  // Calls `visit(seat, tile, index of the rest)` for each way to give out the next tile.
  void ForEachStep(size_t index, const auto& visit) const;

  Hand hand_;
  BySeat<kTiles> weights_;
  std::vector<Tile> tiles_;
  // By an index whose digits say how many tiles each seat lacks.
  std::array<size_t, kSeats + 1> strides_{};
  std::vector<std::array<uint8_t, kSeats>> digits_;
  std::vector<double> ways_;
};

}  // namespace lyceum::games::dominoes
