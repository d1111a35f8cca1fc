#include "services/worlds/tanks/round.h"

#include <gmock/gmock.h>

#include <bit>

#include "services/worlds/tanks/orders_text.h"

namespace lyceum::tanks {
namespace {

std::vector<const BotEntry*> Lineup(size_t count) {
  std::vector<const BotEntry*> drivers(count);
  for (size_t i = 0; i < count; ++i) drivers[i] = &Bots()[i % Bots().size()];
  return drivers;
}

TEST(Round, TheEvaderWinsTheMeleeAndTheWandererOutlastsTheOthers) {
  std::vector<Score> scores(Bots().size());
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Round round(Lineup(scores.size()), seed);
    while (!round.field().is_over()) round.Tick();
    for (size_t side = 0; side < scores.size(); ++side) scores[side].Add(round.field().score(side));
  }
  const auto best_at = [&](auto merit) {
    return Bots()[std::ranges::max_element(scores, {}, merit) - scores.begin()].description.name;
  };
  EXPECT_EQ(best_at(&Score::total), "evader");
  EXPECT_EQ(best_at(&Score::survival), "wanderer");
  EXPECT_EQ(best_at(&Score::ram_damage), "rammer");
}

TEST(Round, RandomOrdersKeepTanksOnTheFieldAndMakeNoEnergy) {
  for (uint64_t seed = 0; seed < 27; ++seed) {
    Random random(seed);
    const auto any = [&] { return 40 * random.Fraction() - 15; };
    Round round(std::vector<const BotEntry*>(2 + seed % 9), seed);
    const Field& field = round.field();
    for (double before = 1000; !field.is_over(); round.Tick()) {
      double energy = 0;
      for (size_t side = 0; side < field.sides(); ++side) {
        const Tank& tank = field.tank(side);
        ASSERT_EQ(Length(tank.place - WithinWalls(tank.place)), 0);
        ASSERT_GE(tank.energy, 0);
        energy += tank.energy;
        if (random.Below(20) == 0) round.orders(side) = {any(), any() - 5, any(), any(), any()};
      }
      // Only a killing shot can give back more than it takes.
      ASSERT_LE(energy, before + 9.0 * static_cast<double>(field.sides()));
      before = std::min(before, energy);
    }
    EXPECT_LT(field.tick(), kMostTicks);
  }
}

// Stored games are only their orders, so they change if this does. The figure is the same from GCC
// and Clang, at any optimization, with and without -mfma.
TEST(Round, ASeedAndOrdersGiveTheSameBitsOnEveryMachine) {
  Random random(1);
  Round round(std::vector<const BotEntry*>(kMostTanks), 1);
  uint64_t signature = 0;
  for (; !round.field().is_over(); round.Tick()) {
    for (size_t side = 0; side < kMostTanks; ++side) {
      const Tank& tank = round.field().tank(side);
      for (const double number : {tank.place.x, tank.place.y, tank.energy})
        signature = Scramble(signature ^ std::bit_cast<uint64_t>(number));
      round.orders(side) = {8, 10 * random.Fraction() - 4, 3, 0, random.Fraction()};
    }
  }
  EXPECT_EQ(signature, 5986218036441858152U);
}

TEST(OrdersText, IsReadAsPeopleTypeItAndSpeltOneWay) {
  for (const char* text :
       {"speed=8 turn=-2.5 fire=3", " Fire = 9, TURN=-2.504;speed=+inf gun=1e-9\n"})
    EXPECT_EQ(Spell(ReadOrders(text).value()), "speed=8 turn=-2.5 fire=3") << text;
  EXPECT_EQ(Spell(ReadOrders("").value()), "");
  for (const char* text : {"fly=1", "fire", "fire=nan", "fire=1,5", "fire=1 fire=2", "speed=fast"})
    EXPECT_EQ(ReasonOf(ReadOrders(text).status()), "ILLEGAL_MOVE") << text;
}

}  // namespace
}  // namespace lyceum::tanks
