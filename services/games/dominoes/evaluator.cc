#include "services/games/dominoes/evaluator.h"

#include <cmath>

namespace lyceum::games {

double DominoesEvaluator::operator()(const Dominoes::State& state) const {
  using dominoes::kSeats;
  // In turns of the table.
  constexpr double kTurnsPerMissingNumber = 0.3;
  constexpr double kTurnsPerDouble = 0.25;
  constexpr double kShareOfSlowerPartner = 0.25;
  constexpr double kShareOfPipsLeft = 0.55;
  static constexpr dominoes::Tiles kDoubles = [] {
    dominoes::Tiles doubles = 0;
    for (uint8_t number = 0; number < dominoes::kNumbers; ++number)
      doubles |= dominoes::Only(dominoes::TileOf({number, number}));
    return doubles;
  }();

  const dominoes::Hand& hand = state.hand;
  std::array<double, kSeats> turns{};
  std::array<int, 2> pips{};
  for (int wait = 0; wait < kSeats; ++wait) {
    const dominoes::Seat seat = dominoes::SeatAfter(hand.mover, wait);
    const dominoes::Tiles held = hand.held[seat];
    turns[seat] = static_cast<double>(wait) / kSeats;
    dominoes::ForEachTile(held, [&](dominoes::Tile tile) {
      turns[seat] += 1 + kTurnsPerDouble * (kDoubles >> tile & 1);
      pips[seat % 2] += dominoes::kEnds[tile].first + dominoes::kEnds[tile].second;
    });
    for (const dominoes::Tiles suit : dominoes::kSuits)
      turns[seat] += (held & suit) == 0 ? kTurnsPerMissingNumber : 0;
  }
  const auto of_team = [&](int team) {
    const auto [faster, slower] = std::minmax(turns[team], turns[team + 2]);
    return faster + kShareOfSlowerPartner * (slower - faster);
  };
  const double lead = of_team(1) - of_team(0);
  const double wins = 0.5 + 0.5 * lead / std::sqrt(1.5 + lead * lead);
  const auto [first, second] = state.scores;
  return wins * game_.Prospects(first + kShareOfPipsLeft * pips[1], second) +
         (1 - wins) * game_.Prospects(first, second + kShareOfPipsLeft * pips[0]);
}

}  // namespace lyceum::games
