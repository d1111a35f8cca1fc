// Advantages are in standard deviations of the outcome, which near an even game are about equity.
#include "services/games/backgammon/evaluator.h"

#include <cmath>

#include "services/games/backgammon/shots.h"

namespace lyceum::games {
namespace backgammon {
namespace {

constexpr float kPipsPerRoll = 49.0F / 6;

// What making each point is worth while an opposing checker has yet to pass it.
constexpr std::array<float, kBar + 1> kPointWorth = {
    0,    .02F, .06F, .11F, .17F, .21F, .24F, .13F, .11F, .08F, .06F, .05F, .03F,
    .06F, .03F, .03F, .04F, .04F, .12F, .10F, .17F, .15F, .10F, .06F, .04F, 0};
// What a checker that holds no point is worth there: as a builder, or out of play, or stuck.
constexpr std::array<float, kBar + 1> kSpareWorth = {
    0,    -.09F, -.06F, -.03F, .005F, .02F, .015F, .02F, .025F,  .03F,   .03F,   .025F,  .01F,
    .01F, .01F,  .01F,  .01F,  .005F, 0,    0,     0,    -.005F, -.015F, -.025F, -.035F, -.05F};
// Pips that a checker is likely to waste as it is borne off.
constexpr std::array<float, 7> kWaste = {0, 2.2F, 1.3F, .75F, .45F, .25F, .15F};
// The cost of being on the bar, by the number of home points that the opponent holds.
constexpr std::array<float, 7> kBarCost = {.03F, .05F, .10F, .19F, .33F, .55F, .85F};

// Close to the normal distribution, but the same on every machine.
float Chance(float deviations) {
  const float stretched = deviations * (0.8F + 0.15F * deviations * deviations);
  return 0.5F + 0.5F * stretched / std::sqrt(1 + stretched * stretched);
}

// In rolls.
struct Distances {
  float to_finish;
  float to_save_gammon;
  float to_save_backgammon;
};

Distances Measure(const Side& side) {
  float waste = 4;
  for (int point = 1; point <= 6; ++point) waste += kWaste[point] * side.on[point];
  for (int point = 4; point <= 6; ++point) waste += side.on[point] == 0 ? 0.5F : 0;
  int to_home = 0;
  int crossings = 0;
  int to_escape = 0;
  for (Points left = side.occupied & Between(7, kBar); left != 0; left &= left - 1) {
    const int point = std::countr_zero(left);
    to_home += side.on[point] * (point - 6);
    crossings += side.on[point] * ((point - 1) / 6);
    to_escape += point > 18 ? side.on[point] * (point - 16) : 0;
  }
  return {(side.pips + waste + 0.5F * crossings) / kPipsPerRoll,
          (0.8F * to_home + 1.7F * crossings + 6) / kPipsPerRoll, (to_escape + 2) / kPipsPerRoll};
}

// For the one who rolls first.
float Lead(float first, float second) {
  return (second - first + 0.5F) / std::sqrt(0.21F * (first + second));
}

// What a side wins beyond a single game if it comes to a race.
float RaceBonus(const Distances& own, const Side& other, const Distances& theirs, bool is_on_roll) {
  if (other.on[kOff] > 0) return 0;
  const auto finishes_within = [&](float rolls) {
    return Chance(is_on_roll ? Lead(own.to_finish, rolls) : -Lead(rolls, own.to_finish));
  };
  return finishes_within(theirs.to_save_gammon) +
         (Stake(other) == 3 && own.to_finish < 5 ? finishes_within(theirs.to_save_backgammon) : 0);
}

float BarCost(const Side& against) { return kBarCost[std::popcount(against.made() & kHome)]; }

float Structure(const Side& side, const Side& other) {
  const int passed = Opposite(other.rearmost());
  // A home board stays useful for as long as there may be a hit.
  const float home_share = passed <= 6 ? 1 : 0.6F;
  float worth = 0;
  for (Points left = side.occupied & ~Only(kOff); left != 0; left &= left - 1) {
    const int point = std::countr_zero(left);
    const int holders = side.on[point] > 1 && point != kBar ? 2 : 0;
    const int spares = side.on[point] - holders;
    if (holders > 0) worth += kPointWorth[point] * (point <= 6 ? home_share : point > passed);
    worth += kSpareWorth[point] * spares - 0.004F * spares * (spares - 1);
  }
  const float blocked = BlockedRolls(side.rearmost(), OpenAgainst(other)) / 36.0F;
  return worth - blocked * (0.15F + 0.6F * blocked) - side.on[kBar] * BarCost(other);
}

// How many of a side's wins are gammons because of checkers that it may trap.
float GammonShare(const Side& victim) {
  if (victim.on[kOff] > 0) return 0;
  int trapped = 2 * victim.on[kBar];
  for (int point = 19; point <= 24; ++point) trapped += victim.on[point];
  const bool is_anchored = (victim.made() & Between(18, 22)) != 0;
  return std::min(0.6F, (is_anchored ? 0.06F : 0.14F) * trapped);
}

// For the side on roll.
float Equity(const Side& us, const Side& them) {
  const Distances ours = Measure(us);
  const Distances theirs = Measure(them);
  const float our_bonus = RaceBonus(ours, them, theirs, true);
  const float their_bonus = RaceBonus(theirs, us, ours, false);
  const int overlap = us.rearmost() + them.rearmost() - kBar;
  if (overlap <= 0)
    return 2 * Chance(Lead(ours.to_finish, theirs.to_finish)) - 1 + our_bonus - their_bonus;

  // The more contact is left, the less the race decides; and no lead is safe until there is none.
  const float race_share = 0.95F - 0.025F * overlap;
  const float our_extra = std::max(our_bonus, GammonShare(them));
  const float their_extra = std::max(their_bonus, GammonShare(us));
  const auto equity = [&](float setback, float advantage) {
    const float lead = race_share * Lead(ours.to_finish, theirs.to_finish + setback / kPipsPerRoll);
    const float wins = Chance(lead / std::sqrt(1 + lead * lead / 3) + advantage);
    const float losses = 1 - wins;
    return wins * (1 + wins * our_extra) - losses * (1 + losses * their_extra);
  };
  const float structure = Structure(us, them) - Structure(them, us);
  const float quiet = equity(0, structure);

  // A blot deep in the shooter's home is seldom worth a checker to hit.
  const Points deep = Between(1, 2) & ~us.occupied;
  const Shots shots = CountShots(us, OpenAgainst(them), AllOpposite(them.blots()) & ~deep);
  if (shots.rolls == 0) return quiet;
  const float setback = static_cast<float>(shots.setback) / shots.rolls;
  const float tempo = BarCost(us) * std::min(1.0F, 0.3F + setback / 12) + 0.004F * setback;
  return quiet + (equity(setback, structure + tempo) - quiet) * shots.rolls / 36;
}

}  // namespace
}  // namespace backgammon

double BackgammonEvaluator::operator()(const Backgammon::State& state) const {
  const double equity = backgammon::Equity(state.sides[0], state.sides[1]);
  const ValueBounds bounds = Backgammon::Bounds(state);
  return std::clamp(state.on_roll == 0 ? equity : -equity, bounds.lowest, bounds.highest);
}

}  // namespace lyceum::games
