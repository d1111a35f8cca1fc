#include "services/games/backgammon/learner.h"

#include "services/games/backgammon/shots.h"

namespace lyceum::games {
namespace shipped {
std::string_view backgammon_model();
}

namespace backgammon {
namespace {

using learning::Feature;

// What a side has beside the counts on its points, its bar and its tray.
enum Extra : uint8_t {
  kPips = kBar + 1,
  kLead,         // In the race, scaled by its length.
  kRearmost,     // Its point.
  kContactPips,  // For all its checkers to pass the other side's last one.
  kFreePips,     // For those that are not in the other's home to come to its own.
  kCrossings,    // From one quarter of the board to the next, until all are home.
  kShots,        // Rolls that hit a blot.
  kSetback,      // The pips that they cost the victim.
  kBlots,        // That can be hit.
  kHomePoints,
  kPrime,      // Its longest row of points ahead of the other's last checker.
  kAnchor,     // Its most advanced point near the other's home.
  kBlocked,    // Rolls that its last checker cannot play.
  kContained,  // The most such rolls for a checker that is sent back.
  kFeaturesPerSide
};

std::array<Feature, kFeaturesPerSide> FeaturesOfSide() {
  std::array<Feature, kFeaturesPerSide> features;
  features.fill(Feature::Count(kCheckers, 4, 0.5));
  features[kOff] = Feature::Count(kCheckers - 1, kCheckers - 1);
  features[kPips] = Feature::Amount(255, 1.0F / 80);
  features[kLead] = Feature::Amount(63, 1.0F / 20);
  features[kRearmost] = Feature::Choice(kBar);
  features[kContactPips] = Feature::Amount(100, 1.0F / 32);
  features[kFreePips] = Feature::Amount(80, 1.0F / 24);
  features[kCrossings] = Feature::Amount(30, 1.0F / 10);
  features[kShots] = Feature::Amount(36, 1.0F / 16);
  features[kSetback] = Feature::Amount(90, 1.0F / 24);
  features[kBlots] = Feature::Count(5, 4);
  features[kHomePoints] = Feature::Count(6, 6);
  features[kPrime] = Feature::Count(6, 6);
  features[kAnchor] = Feature::Choice(7);
  features[kBlocked] = Feature::Amount(36, 1.0F / 16);
  features[kContained] = Feature::Amount(36, 1.0F / 16);
  return features;
}

uint8_t Clamped(int amount) { return static_cast<uint8_t>(std::clamp(amount, 0, 255)); }

// The loop has a fixed length, so that it needs no branch.
void MeasureDistances(const Side& side, const Side& other, uint8_t* levels) {
  const auto passed = static_cast<int16_t>(Opposite(other.rearmost()) - 1);
  int16_t contact = 0;
  int16_t free = 0;
  int16_t crossings = 0;
  static constexpr auto kWeights = [] {
    std::array<std::array<int16_t, kBar + 1>, 3> weights{};
    for (int16_t point = 1; point <= kBar; ++point) {
      weights[0][point] = point;
      weights[1][point] = static_cast<int16_t>(point > 6 && point <= 18 ? point - 6 : 0);
      weights[2][point] = static_cast<int16_t>((point - 1) / 6);
    }
    return weights;
  }();
  for (size_t point = 2; point <= kBar; ++point) {
    const int16_t count = side.on[point];
    contact += count * std::max<int16_t>(kWeights[0][point] - passed, 0);
    free += count * kWeights[1][point];
    crossings += count * kWeights[2][point];
  }
  levels[kContactPips] = Clamped(contact / 2);
  levels[kFreePips] = Clamped(free / 2);
  levels[kCrossings] = Clamped(crossings);
}

int CountOf(Points points) { return std::popcount(points); }

void MeasureContact(const Side& side, const Side& other, uint8_t* levels) {
  const Points open = OpenAgainst(other);
  const Shots shots = CountShots(side, open, AllOpposite(other.blots()));
  levels[kShots] = Clamped(shots.rolls);
  levels[kSetback] = Clamped(shots.setback / 8);
  const Points in_reach = Between(Opposite(other.rearmost()), kBar);
  levels[kBlots] = Clamped(CountOf(side.blots() & in_reach));
  levels[kHomePoints] = Clamped(CountOf(side.made() & kHome));
  Points rows = side.made() & in_reach;
  int prime = 0;
  for (int length = 0; length < 6; ++length, rows &= rows >> 1) prime += rows != 0 ? 1 : 0;
  levels[kPrime] = Clamped(prime);
  levels[kAnchor] = Clamped(kBar - std::countr_zero(side.made() & Between(18, 24)));
  levels[kBlocked] = Clamped(BlockedRolls(side.rearmost(), open));
  levels[kContained] = Clamped(MostBlockedRolls(open));
}

}  // namespace
}  // namespace backgammon

std::vector<Encoding> BackgammonLearner::Encodings() {
  std::vector<learning::Feature> features;
  for (int side = 0; side < 2; ++side)
    std::ranges::copy(backgammon::FeaturesOfSide(), std::back_inserter(features));
  return {{{"points-and-shots",
            "The checkers on each point, much as TD-Gammon has them, with the race, shots at "
            "blots, primes and anchors."},
           features}};
}

void BackgammonLearner::Encode(size_t /*encoding*/, const Rules& /*game*/, const State& state,
                               learning::Levels& levels) {
  using namespace backgammon;  // NOLINT(google-build-using-namespace)
  // The roll is worth four pips.
  const auto [first, second] = std::pair<int, int>(state.sides[0].pips, state.sides[1].pips);
  const int lead = static_cast<int>(10 * static_cast<float>(second - first + 4) /
                                    std::sqrt(static_cast<float>(first + second)));
  for (size_t index = 0; index < 2; ++index) {
    const Side& side = state.sides[index];
    const Side& other = state.sides[1 - index];
    uint8_t* const own = &levels[index * kFeaturesPerSide];
    std::ranges::copy(side.on, own);
    own[kPips] = Clamped(side.pips);
    own[kLead] = Clamped(index == 0 ? lead : -lead);
    own[kRearmost] = Clamped(side.rearmost());
    MeasureDistances(side, other, own);
    std::fill(own + kShots, own + kFeaturesPerSide, 0);
    if (!IsRace(state)) MeasureContact(side, other, own);
  }
}

OptionTexts BackgammonLearner::Defaults() {
  // The dice explore enough.
  return {{"layers", "256,32"}, {"lambda", "0.3"}, {"random", "0.002"}, {"late-random", "0"}};
}

std::string_view BackgammonLearner::Shipped() { return shipped::backgammon_model(); }

}  // namespace lyceum::games
