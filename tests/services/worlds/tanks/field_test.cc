// Expected figures are worked out by hand from Robocode's published rules.
#include "services/worlds/tanks/field.h"

#include <gmock/gmock.h>

#include <numbers>

#include "services/core/random.h"

namespace lyceum::tanks {
namespace {

using testing::ElementsAre;

constexpr Tank kBystander = {.place = {700, 100}};

// The first tank gets the orders, and the others stand still.
void Tick(Field& field, Orders orders, int ticks = 1) {
  const std::array<size_t, 3> sequence = {0, 1, 2};
  for (int i = 0; i < ticks; ++i)
    field.Tick(std::array<Orders, 3>{orders}, std::span(sequence).first(field.sides()));
}

TEST(Geometry, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const double angle = 1000 * random.Fraction() - 500;
    const Vector way = {std::sin(angle * std::numbers::pi / 180),
                        std::cos(angle * std::numbers::pi / 180)};
    ASSERT_LT(Length(Toward(angle) - way), 1e-14) << angle;
    ASSERT_NEAR(TurnBetween(DirectionOf(7 * way), angle), 0, 2e-6) << angle;
  }
}

TEST(Field, ATankGainsOneShedsTwoAndReversesWithinATick) {
  Field field(std::array{Tank{.place = {100, 100}}, kBystander});
  std::vector<double> speeds;
  for (const double wanted : {99, 99, 99, -99, -99, -99, 0}) {
    Tick(field, {.speed = wanted});
    speeds.push_back(field.tank(0).speed);
  }
  EXPECT_THAT(speeds, ElementsAre(1, 2, 3, 1, -0.5, -1.5, 0));
  EXPECT_EQ(field.tank(0).place.y, 105);
}

TEST(Field, TheBodyCarriesTheGunAndTheGunTheRadar) {
  Field field(std::array{Tank{.place = {100, 100}, .speed = 8}, kBystander});
  Tick(field, {.speed = 99, .turn = 99, .gun_turn = 99, .radar_turn = -99});
  const Tank& tank = field.tank(0);
  EXPECT_THAT((std::array{tank.speed, tank.heading, tank.gun_heading, tank.radar_heading}),
              ElementsAre(8, 4, 24, 339));
}

TEST(Field, AWallStopsAndHurtsATank) {
  Field field(std::array{Tank{.place = {100, 580}, .heading = 45, .speed = 8}, kBystander});
  Tick(field, {.speed = 8});
  EXPECT_LT(Length(field.tank(0).place - Vector{102, 582}), 1e-9);
  EXPECT_EQ(field.tank(0).speed, 0);
  EXPECT_EQ(field.tank(0).energy, 97);
}

TEST(Field, BulletsScoreOnlyTheEnergyThatWasLeftAndTheKillerGetsItsBonuses) {
  Field field(std::array{Tank{.place = {100, 100}}, Tank{.place = {100, 200}, .energy = 20}});
  Tick(field, {.fire = 9}, 30);
  EXPECT_TRUE(field.bullets().empty());
  Tick(field, {.fire = 9}, 7);  // 77 of the 82 to the target's edge.
  EXPECT_EQ(field.tank(1).energy, 20);
  Tick(field, {.fire = 9});
  EXPECT_EQ(field.tank(1).energy, 4);
  EXPECT_EQ(field.tank(0).energy, 106);
  EXPECT_EQ(field.observation(1).events.at(0).direction, 180);
  while (!field.is_over()) Tick(field, {.fire = 9});
  EXPECT_EQ(field.score(0).total(), 20 + 4 + 50 + 10);
  EXPECT_THAT(field.score(0).places, ElementsAre(1, 0, 0));
  EXPECT_THAT(field.score(1).places, ElementsAre(0, 1, 0));
}

TEST(Field, RammingHurtsBothAndPaysTheRammer) {
  Field field(
      std::array{Tank{.place = {100, 100}}, Tank{.place = {100, 136.5}, .energy = 1}, kBystander});
  Tick(field, {.speed = 8}, 2);
  EXPECT_EQ(field.tank(0).place.y, 100);
  EXPECT_NEAR(field.tank(0).energy, 98.8, 1e-9);
  EXPECT_NEAR(field.score(0).total(), 2.4 + 0.36 + 50, 1e-9);
  EXPECT_THAT(field.score(1).places, ElementsAre(0, 0, 1));
  EXPECT_EQ(field.score(2).total(), 50);
}

TEST(Field, BulletsThatCrossDestroyEachOther) {
  Field field(std::array{Tank{.place = {100, 300}, .gun_heat = 0},
                         Tank{.place = {300, 100}, .gun_heat = 0}});
  field.Fire(0, 3, 90);
  field.Fire(1, 3, 0);
  Tick(field, {}, 20);
  EXPECT_TRUE(field.bullets().empty());
}

TEST(Field, IdleTanksAreDrainedAfter450Ticks) {
  Field field(std::array{Tank{.place = {100, 100}}, kBystander});
  Tick(field, {}, 451);
  EXPECT_EQ(field.tank(0).energy, 100);
  while (!field.is_over()) Tick(field, {});
  EXPECT_NEAR(field.tick(), 1451, 1);
  EXPECT_EQ(field.score(0).total() + field.score(1).total(), 0);
}

TEST(Field, TheRadarSeesATankIfItSweepsOverAnyOfIt) {
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const Tank self = {.place = {400, 300}, .radar_heading = 360 * random.Fraction()};
    const Tank enemy = {self.place + (52 + 200 * random.Fraction()) * Toward(i)};
    const double sweep = i % 10 == 0 ? 0 : 90 * random.Fraction() - 45;
    Field field(std::array{self, enemy});
    Tick(field, {.radar_turn = sweep});
    std::vector<double> corners;  // As angles from the line to its centre.
    for (const Vector corner : {Vector{18, 18}, {18, -18}, {-18, 18}, {-18, -18}})
      corners.push_back(TurnBetween(i % 360, DirectionOf(enemy.place + corner - self.place)));
    const double middle = TurnBetween(i % 360, self.radar_heading + sweep / 2);
    ASSERT_EQ(field.observation(0).scans.size(),
              middle + std::abs(sweep) / 2 >= std::ranges::min(corners) &&
                  middle - std::abs(sweep) / 2 <= std::ranges::max(corners))
        << i;
  }
}

}  // namespace
}  // namespace lyceum::tanks
