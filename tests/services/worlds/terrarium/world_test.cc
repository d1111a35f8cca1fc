#include "services/worlds/terrarium/world.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace lyceum::terrarium {
namespace {

World Make(const OptionTexts& options, uint64_t seed = 1, int species = 1) {
  return {test::Must(Settings::Parse(options, species)), seed};
}

std::string Map(const World& world) {
  std::string cells;
  for (int y = 0; y < world.ground().height(); ++y) cells += world.ground().Row(y);
  return cells;
}

std::vector<Move> AnyMoves(const World& world, Random& random) {
  std::vector<Move> moves(world.herbivores().size());
  for (Move& move : moves) move = static_cast<Move>(random.Below(kMoveCount));
  return moves;
}

TEST(WorldTest, KeysAreThoseOfANumericKeypad) {
  const std::array<std::string_view, 3> keypad = {"789", "456", "123"};
  for (Move move = 0; move < kMoveCount; ++move)
    EXPECT_EQ(kKeys[move], keypad[1 + kSteps[move].y][1 + kSteps[move].x]);
}

TEST(WorldTest, TheNearestThingIsFoundAnywhereInRange) {
  for (int cell = 0; cell < 13 * 13; ++cell) {
    Ground ground(13, 13, kBare);
    const Offset place{cell % 13, cell / 13};
    ground[ground.CellAt(place)] = kPlant;
    const Sight sight = ground.SightFrom(ground.CellAt({6, 6}));
    EXPECT_EQ(sight.Nearest(6, [](char thing) { return thing == kPlant; }), place - Offset(6, 6));
  }
}

TEST(WorldTest, WithoutFoodAHerbivoreStarvesAfterSixtyTicks) {
  World world = Make({{"plants", "0"}, {"wind", "0"}, {"carnivores", "0"}});
  while (!world.is_over()) world.Tick(std::vector<Move>(world.herbivores().size(), kStay));
  EXPECT_EQ(world.tick(), 60);
  EXPECT_EQ(world.tallies()[0].ticks_lived, 15 * 60);
}

TEST(WorldTest, ASeedAndTheMovesDecideTheHistory) {
  const auto history = [](uint64_t seed) {
    World world = Make({{"ticks", "100"}}, seed);
    for (Random random(5); !world.is_over();) world.Tick(AnyMoves(world, random));
    return Map(world);
  };
  EXPECT_EQ(history(1), history(1));
  EXPECT_NE(history(1), history(2));
}

// The rules, as the manual gives them, for one herbivore that has survived a tick.
void ExpectLawful(const World& before, size_t index, Move move, const Fate& fate,
                  const Animal& now) {
  const Animal& then = before.herbivores()[index];
  const Ground::Cell wish = before.ground().Beside(then.cell, kSteps[move]);
  EXPECT_THAT(now.cell, testing::AnyOf(then.cell, wish));
  if (before.ground()[wish] == kRock || before.ground()[wish] == kCarnivore) {
    EXPECT_EQ(now.cell, then.cell);
  }
  EXPECT_EQ(fate.ate, before.ground()[now.cell] == kPlant);
  EXPECT_EQ(now.age, then.age + 1);
  EXPECT_LT(now.age, 600);
  const int unbitten = std::min(then.energy + (fate.ate ? 30 : 0) - 1, 160);
  if (fate.was_attacked) {
    EXPECT_LT(now.energy, unbitten);
  } else {
    EXPECT_TRUE(now.energy == unbitten || (unbitten == 160 && now.energy == 100));
  }
}

TEST(WorldTest, EveryTickKeepsTheRules) {
  Tally total;
  for (uint64_t seed = 0; seed < 8; ++seed) {
    World world = Make({{"width", "16"},
                        {"height", "14"},
                        {"herbivores", "8"},
                        {"wind", "1000"},
                        {"carnivores", seed % 2 == 0 ? "0" : "2"},
                        {"ticks", "700"}},
                       seed, 2);
    for (Random random(seed); !world.is_over() && !HasFailure();) {
      const World before = world;
      const std::vector<Move> moves = AnyMoves(world, random);
      world.Tick(moves);
      auto survivor = world.herbivores().begin();
      for (size_t i = 0; i < moves.size(); ++i) {
        if (world.fates()[i].died) continue;
        ASSERT_EQ(survivor->id, before.herbivores()[i].id);
        ExpectLawful(before, i, moves[i], world.fates()[i], *survivor++);
      }
      EXPECT_EQ(world.tallies()[0].births + world.tallies()[1].births,
                before.tallies()[0].births + before.tallies()[1].births +
                    (world.herbivores().end() - survivor));
      const std::string map = Map(world);
      EXPECT_EQ(std::ranges::count(map, 'b'), world.tallies()[1].population);
      EXPECT_EQ(std::ranges::count(map, kCarnivore), world.carnivores().size());
      EXPECT_EQ(std::ranges::count(map, kRock), 16 * 14 * 80 / 1000);
    }
    total.births += world.tallies()[0].births;
    total.attacks += world.tallies()[0].attacks;
  }
  EXPECT_GT(std::min(total.births, total.attacks), 20);
}

TEST(WorldTest, TheFullestWorldThatIsAllowedCanBeMade) {
  const OptionTexts full = {{"width", "8"},    {"height", "8"},     {"rocks", "300"},
                            {"plants", "200"}, {"herbivores", "4"}, {"carnivores", "0"}};
  EXPECT_EQ(Make(full, 1, 4).herbivores().size(), 16);
  EXPECT_EQ(MessageOf(Settings::Parse({{"width", "8"}, {"height", "8"}}, 1).status()),
            "18 animals do not fit; 8 by 8 cells start with at most 16");
}

}  // namespace
}  // namespace lyceum::terrarium
