#include "services/games/dominoes/dominoes.h"

#include <cmath>

#include "services/games/dominoes/deals.h"

namespace lyceum::games {
namespace {

using dominoes::Hand;
using dominoes::kDoubleSix;
using dominoes::kSeats;
using dominoes::Only;
using dominoes::Seat;
using dominoes::Tile;
using dominoes::Tiles;

// Who gets the next tile that is dealt or turned up.
Seat Receiver(const Hand& hand) {
  return static_cast<Seat>(std::ranges::find_if(hand.unknown, [](int count) { return count > 0; }) -
                           hand.unknown.begin());
}

// The weight of each move of chance, or zero if it cannot happen.
class Chances {
 public:
  explicit Chances(const Dominoes::State& state)
      : hand_(state.hand), phase_(Dominoes::PhaseOf(state)) {
    if (phase_ == Dominoes::Phase::kDeal || phase_ == Dominoes::Phase::kScored) return;
    const dominoes::Deals deals(hand_);
    const bool is_play = phase_ == Dominoes::Phase::kUnknownPlay;
    weights_ = deals.Holdings()[is_play ? hand_.mover : Receiver(hand_)];
    if (!is_play) return;
    pass_ = deals.ChanceOfNone(hand_.mover, hand_.Fitting());
    // A player who can play is taken to pick a tile about as often as that tile is held.
    dominoes::Turns plays;
    hand_.ListPlays(dominoes::kAllTiles, plays);
    double sum = 0;
    for (const dominoes::Turn& play : plays) sum += weights_[play.tile];
    for (double& weight : weights_) weight *= sum > 0 ? (1 - pass_) / sum : 0;
  }

  double Of(const dominoes::Turn& move) const {
    if (phase_ == Dominoes::Phase::kDeal || phase_ == Dominoes::Phase::kScored) return 1;
    return move.is_pass() ? pass_ : weights_[move.tile];
  }

 private:
  const Hand& hand_;
  Dominoes::Phase phase_;
  std::array<double, dominoes::kTiles> weights_{};
  double pass_ = 0;
};

}  // namespace

std::span<const Level> Dominoes::Levels() {
  static constexpr std::array<Level, 4> kLevels = {
      {{2'000, 1}, {2'000, 0.55}, {2'000, 0.15}, {200'000, 0}}};
  return kLevels;
}

Dominoes Dominoes::OneOpenHand() const {
  Dominoes game = *this;
  game.is_one_open_hand_ = true;
  return game;
}

// The lead is compared with how far the score may still wander, which goes with the root of what
// is left to play. The curve is a sigmoid that costs no exponential.
double Dominoes::Prospects(double first, double second) const {
  if (std::max(first, second) >= terms_.target) return first > second ? 1 : -1;
  constexpr double kPointsPerHand = 25;
  const double lead = first - second;
  const double left = 2 * terms_.target - first - second + 2 * kPointsPerHand;
  return lead / std::sqrt(lead * lead + 1.5 * kPointsPerHand * left);
}

Dominoes::Phase Dominoes::PhaseOf(const State& state) {
  const Hand& hand = state.hand;
  if (state.is_dealing) return Phase::kDeal;
  if (hand.played != 0 && hand.IsFinished())
    return hand.Unseen() == 0 ? Phase::kScored : Phase::kTurnUp;
  return hand.unknown[hand.mover] == 0 || state.leader == kHolderOfDoubleSix ? Phase::kPlay
                                                                             : Phase::kUnknownPlay;
}

std::array<int, 2> Dominoes::ScoresAfter(const State& state) {
  const std::array<int, 2> points =
      PhaseOf(state) == Phase::kScored ? state.hand.Points() : std::array{0, 0};
  return {state.scores[0] + points[0], state.scores[1] + points[1]};
}

void Dominoes::ListChances(const State& state, Moves& moves) {
  const Phase phase = PhaseOf(state);
  if (phase == Phase::kScored) return moves.push_back(dominoes::kPass);
  Moves all;
  if (phase == Phase::kUnknownPlay) {
    state.hand.ListPlays(dominoes::kAllTiles, all);
    all.push_back(dominoes::kPass);
  } else {
    Hand().ListPlays(state.hand.Unseen(), all);
  }
  const Chances chances(state);
  for (const Move& move : all) {
    if (chances.Of(move) > 0) moves.push_back(move);
  }
}

void Dominoes::Probabilities(const State& state, const Moves& moves, std::span<double> out) const {
  if (ToMove(state) != kChance) return GameDefaults::Probabilities(state, moves, out);
  const Chances chances(state);
  double sum = 0;
  for (const Move& move : moves) sum += chances.Of(move);
  for (size_t i = 0; i < moves.size(); ++i) out[i] = chances.Of(moves[i]) / sum;
}

Dominoes::State Dominoes::AfterChance(const State& state, const Move& move) {
  if (PhaseOf(state) == Phase::kScored) {
    const auto leader = static_cast<uint8_t>(dominoes::SeatAfter(state.leader));
    const std::array<int, 2> scores = ScoresAfter(state);
    return {.hand = {.mover = leader},
            .leader = leader,
            .scores = {static_cast<int16_t>(scores[0]), static_cast<int16_t>(scores[1])}};
  }
  State next = state;
  Hand& hand = next.hand;
  hand.Reveal(Receiver(hand), move.tile);
  if (std::ranges::count(hand.unknown, 0) < kSeats - 1) return next;
  // The last player gets what is left.
  const Seat last = Receiver(hand);
  dominoes::ForEachTile(hand.Unseen(), [&](Tile tile) { hand.Reveal(last, tile); });
  next.is_dealing = false;
  for (uint8_t seat = 0; seat < kSeats && next.leader == kHolderOfDoubleSix; ++seat) {
    if ((hand.held[seat] & Only(kDoubleSix)) != 0) hand.mover = seat;
  }
  return next;
}

uint64_t Dominoes::Hash(const State& state) {
  const Hand& hand = state.hand;
  uint64_t hash = 1;
  const auto mix = [&](uint64_t value) { hash = Scramble(hash + 1) ^ value; };
  for (Seat seat = 0; seat < kSeats; ++seat)
    mix(uint64_t{hand.held[seat]} << 16 | hand.passed_on[seat] << 8 | hand.unknown[seat]);
  for (const int value :
       std::initializer_list<int>{hand.open.first, hand.open.second, hand.mover, state.leader,
                                  state.is_dealing, state.scores[0], state.scores[1]}) {
    mix(value);
  }
  mix(hand.played);
  return Scramble(hash);
}

// What is left after a hand is shown to all, and so is who has to open with the double six.
Dominoes::State Dominoes::View(const State& state, Player player) {
  State view = state;
  const Phase phase = PhaseOf(state);
  if (phase == Phase::kScored || phase == Phase::kTurnUp) return view;
  const Tiles shown =
      state.leader == kHolderOfDoubleSix && !state.is_dealing ? Only(kDoubleSix) : 0;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (seat != player) view.hand.Hide(seat, shown);
  }
  return view;
}

}  // namespace lyceum::games
