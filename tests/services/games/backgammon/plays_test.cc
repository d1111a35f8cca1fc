// The move generator and the count of shots, against a model that tries every order of the dice.
#include "services/games/backgammon/plays.h"

#include <gmock/gmock.h>

#include <set>

#include "services/core/random.h"
#include "services/games/backgammon/notation.h"
#include "services/games/backgammon/position_id.h"
#include "services/games/backgammon/shots.h"
#include "tests/support/scratch.h"

namespace lyceum::games::backgammon {
namespace {

// The mover's checkers count up and the opponent's down. The opponent's bar is 0.
using Model = std::array<int, 26>;

Model ModelOf(const Sides& sides) {
  Model model{};
  for (int point = 1; point <= 25; ++point) {
    model[point] += sides[0].on[point];
    model[25 - point] -= sides[1].on[point];
  }
  return model;
}

std::optional<Model> Moved(Model model, int from, int die) {
  if (model[from] <= 0 || (model[25] > 0 && from != 25)) return std::nullopt;
  const int to = from - die;
  for (int behind = (to == 0 ? 6 : std::min(from, 6)) + 1; to <= 0 && behind <= 25; ++behind) {
    if (model[behind] > 0) return std::nullopt;
  }
  --model[from];
  if (to <= 0) return model;
  if (model[to] < -1) return std::nullopt;
  if (model[to] == -1) model[0] += std::exchange(model[to], 0);
  ++model[to];
  return model;
}

std::set<Model> MovedByAny(const std::set<Model>& models, int die) {
  std::set<Model> results;
  for (const Model& model : models) {
    for (int from = 1; from <= 25; ++from) {
      if (const auto moved = Moved(model, from, die)) results.insert(*moved);
    }
  }
  return results;
}

std::set<Model> ModelResults(const Model& start, Dice dice) {
  std::set<Model> results = {start};
  if (dice.is_double()) {
    for (int step = 0; step < 4; ++step) {
      if (auto further = MovedByAny(results, dice.high); !further.empty()) results = further;
    }
    return results;
  }
  const std::set<Model> high = MovedByAny(results, dice.high);
  const std::set<Model> low = MovedByAny(results, dice.low);
  std::set<Model> both = MovedByAny(high, dice.low);
  both.merge(MovedByAny(low, dice.high));
  for (const std::set<Model>& choice : {both, high, low}) {
    if (!choice.empty()) return choice;
  }
  return results;
}

// Few checkers and short reaches make bearing off and blocked dice common.
Sides RandomSides(Random& random) {
  Sides sides;
  for (const int side : {1, 0}) {
    const size_t reach = std::array<size_t, 4>{6, 8, 25, 25}[random.Below(4)];
    for (size_t left = 1 + random.Below(kCheckers); left > 0;) {
      const int point = 1 + static_cast<int>(random.Below(reach));
      const bool is_taken = sides[1 - side].on[Opposite(point)] > 0 && point != kBar;
      for (size_t pile = 1 + random.Below(2); pile > 0 && left > 0 && !is_taken; --pile, --left)
        sides[side].Shift(kOff, point);
    }
  }
  return sides;
}

TEST(BackgammonPlays, LeadOnceEachToThePositionsOfThePlainModelAndSurviveTheirText) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Sides sides = RandomSides(random);
    const Dice dice =
        ParseDice(std::to_string(11 + 10 * random.Below(6) + random.Below(6))).value_or(Dice{});
    SCOPED_TRACE(PositionId(sides) + " " + DiceText(dice));
    Plays plays;
    ListPlays(sides, dice, plays);
    std::set<Model> results;
    for (const Play& play : plays) {
      Sides after = sides;
      MakePlay(play, after[0], after[1]);
      ASSERT_TRUE(results.insert(ModelOf(after)).second);
    }
    ASSERT_EQ(results, ModelResults(ModelOf(sides), dice));
    const Play& play = plays[random.Below(plays.size())];
    ASSERT_EQ(test::Must(ParsePlay(sides, dice, PlayText(sides, play))), play);
  }
}

// The table of shots at a lone blot that books on the game print.
TEST(BackgammonShots, AreThoseOfThePublishedTable) {
  constexpr std::array kRolls = {11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1};
  Side shooter;
  shooter.Shift(kOff, 24);
  for (int distance = 1; distance <= std::ssize(kRolls); ++distance)
    EXPECT_EQ(CountShots(shooter, kBoard, Only(24 - distance)).rolls, kRolls[distance - 1]);
  shooter.Shift(kOff, kBar);
  shooter.Shift(kOff, kBar);
  EXPECT_EQ(CountShots(shooter, kBoard, Only(20)).rolls,
            13);  // Any 5; or 22 or 44, once both have entered.
}

TEST(BackgammonShots, NoRollPassesAFullPrime) {
  EXPECT_EQ(BlockedRolls(24, kBoard & ~Between(18, 23)), 36);
  EXPECT_EQ(BlockedRolls(24, kBoard & ~Between(19, 23)), 25);
  EXPECT_EQ(BlockedRolls(24, kBoard), 0);
}

}  // namespace
}  // namespace lyceum::games::backgammon
