#include "services/inference/sequences/chain.h"

#include <gmock/gmock.h>

#include "tests/services/inference/sequences/fixtures.h"

namespace lyceum::sequences {
namespace {

auto Near(const std::vector<double>& numbers) {
  return testing::Pointwise(testing::DoubleNear(1e-13), numbers);
}

TEST(Chain, ApproachesItsStationaryDistribution) {
  Context context;
  const Model weather = Example("weather.json");
  EXPECT_THAT(ClosedClasses(weather, context).at(0).stationary, Near({0.75, 0.25}));
  for (const uint64_t steps : {0UL, 1UL, 2UL, 23UL, UINT64_MAX}) {
    const double rain = 0.25 * (1 - std::pow(0.6, steps));
    EXPECT_THAT(DistributionAfter(weather, steps, context), Near({1 - rain, rain}));
  }
}

TEST(Chain, APeriodicOneKeepsCycling) {
  Context context;
  const Model ring = ModelFrom(R"({"start": "a", "transitions": {"a": "b", "b": "c", "c": "a"}})");
  EXPECT_EQ(ClosedClasses(ring, context).at(0).period, 3);
  EXPECT_THAT(DistributionAfter(ring, 1'000'000'000'000, context), Near({0, 1, 0}));
}

TEST(Chain, AGamblerIsRuinedAsOftenAsTheFormulaSays) {
  Context context;
  const Model game = ModelFrom(R"({"start": [0, 1, 0, 0], "transitions":
      [[1, 0, 0, 0], [0.6, 0, 0.4, 0], [0, 0.6, 0, 0.4], [0, 0, 0, 1]]})");
  const std::vector<ClosedClass> classes = ClosedClasses(game, context);
  ASSERT_EQ(classes.size(), 2);
  EXPECT_NEAR(classes[1].probability, (1 - 1.5) / (1 - std::pow(1.5, 3)), 1e-15);
}

TEST(Chain, TwoWellsBalanceAcrossABarrierBelowTheSmallestDouble) {
  Context context;
  const Model wells = ModelFrom(R"({"transitions": [[1, 1e-200, 0, 0, 0], [1, 0, 1e-200, 0, 0],
      [0, 0.5, 0, 0.5, 0], [0, 0, 1e-200, 0, 1], [0, 0, 0, 1e-200, 1]]})");
  EXPECT_THAT(ClosedClasses(wells, context).at(0).stationary, Near({0.5, 0, 0, 0, 0.5}));
}

TEST(Chain, FittingCountsWithinSequencesOnly) {
  Context context;
  const ObservationFile file = test::Must(TryReading({}, "a a b a\nb c"));
  const FittedChain fitted = FitChain(file.symbols, file.observations, 0, context);
  EXPECT_EQ(fitted.chain.transitions, (Matrix{{0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0, 1}}));
  EXPECT_THAT(fitted.never_left, testing::ElementsAre(2));
  EXPECT_THAT(FitChain(file.symbols, file.observations, 1, context).chain.start,
              Near({0.4, 0.4, 0.2}));
}

TEST(Chain, AWalkAroundASparseRingIsBinomial) {
  constexpr int kStates = 40;
  Model ring{.states = Names::Numbered(kStates), .start = std::vector<double>(kStates)};
  ring.start[0] = 1;
  ring.transitions.setZero(kStates, kStates);
  for (int i = 0; i < kStates; ++i)
    ring.transitions(i, i) = ring.transitions(i, (i + 1) % kStates) = 0.5;
  std::vector<double> expected = {0.0625, 0.25, 0.375, 0.25, 0.0625};
  expected.resize(kStates);
  Context context;
  EXPECT_THAT(DistributionAfter(ring, 4, context), Near(expected));
}

}  // namespace
}  // namespace lyceum::sequences
