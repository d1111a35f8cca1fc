#include "services/games/dominoes/deals.h"

#include <ranges>

namespace lyceum::games::dominoes {

BySeat<kTiles> EqualWeights() {
  BySeat<kTiles> weights;
  for (auto& of_seat : weights) of_seat.fill(1);
  return weights;
}

void Deals::ForEachStep(size_t index, const auto& visit) const {
  const std::array<uint8_t, kSeats>& lacks = digits_[index];
  const Tile tile = tiles_[lacks[0] + lacks[1] + lacks[2] + lacks[3] - 1];
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (lacks[seat] > 0) visit(seat, tile, index - strides_[seat]);
  }
}

Deals::Deals(const Hand& hand) : Deals(hand, EqualWeights()) {}

Deals::Deals(const Hand& hand, const BySeat<kTiles>& weights) : hand_(hand), weights_(weights) {
  ForEachTile(hand.Unseen(), [&](Tile tile) { tiles_.push_back(tile); });
  strides_[0] = 1;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    strides_[seat + 1] = strides_[seat] * (hand.unknown[seat] + 1);
    ForEachTile(hand.RuledOut(seat), [&](Tile tile) { weights_[seat][tile] = 0; });
  }
  digits_.resize(strides_.back());
  ways_.resize(strides_.back());
  ways_[0] = 1;
  std::array<uint8_t, kSeats> lacks{};
  for (size_t index = 1; index < ways_.size(); ++index) {
    for (Seat seat = 0; ++lacks[seat] > hand.unknown[seat]; ++seat) lacks[seat] = 0;
    digits_[index] = lacks;
    ForEachStep(index, [&](Seat seat, Tile tile, size_t rest) {
      ways_[index] += weights_[seat][tile] * ways_[rest];
    });
  }
}

BySeat<kTiles> Deals::Holdings() const {
  BySeat<kTiles> holdings{};
  for (Seat seat = 0; seat < kSeats; ++seat)
    ForEachTile(hand_.held[seat], [&](Tile tile) { holdings[seat][tile] = 1; });
  std::vector<double> ways_to(ways_.size());
  ways_to.back() = 1 / total();
  for (size_t index = ways_.size() - 1; index > 0; --index) {
    ForEachStep(index, [&](Seat seat, Tile tile, size_t rest) {
      const double through = ways_to[index] * weights_[seat][tile];
      ways_to[rest] += through;
      holdings[seat][tile] += through * ways_[rest];
    });
  }
  return holdings;
}

double Deals::ChanceOfNone(Seat seat, Tiles tiles) const {
  if ((hand_.held[seat] & tiles) != 0) return 0;
  BySeat<kTiles> weights = weights_;
  ForEachTile(tiles, [&](Tile tile) { weights[seat][tile] = 0; });
  return Deals(hand_, weights).total() / total();
}

Hand Deals::Sample(Random& random) const {
  Hand hand = hand_;
  size_t index = ways_.size() - 1;
  for (const Tile tile : std::views::reverse(tiles_)) {
    std::array<double, kSeats> chances{};
    ForEachStep(index, [&](Seat seat, Tile next, size_t rest) {
      chances[seat] = weights_[seat][next] * ways_[rest] / ways_[index];
    });
    const auto seat = static_cast<Seat>(random.Pick(chances));
    hand.Reveal(seat, tile);
    index -= strides_[seat];
  }
  return hand;
}

}  // namespace lyceum::games::dominoes
