#include "services/games/backgammon/learner.h"

#include "services/games/match.h"
#include "services/games/training/network_evaluator.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games::backgammon {
namespace {

Side SideOn(const std::vector<int>& points) {
  Side side;
  for (const int point : points) side.Shift(kOff, point);
  return side;
}

// By the rules alone: the chances of the side on roll when both play for the most equity.
double ExactEquity(const Sides& sides) {
  const PositionPtr position = Open(BackgammonEntry(), {Backgammon::PositionText({sides})});
  Context context;
  return test::Must(ExactSolver({}, context).Solve(*position)).value_or(ExactValue{9, 9}).value;
}

TEST(Bearoff, EveryHomeBoardHasAnIndexOfItsOwn) {
  std::vector<int> uses(kBearoffCount);
  const std::function<void(Side, int)> place = [&](Side side, int highest) {
    ++uses.at(BearoffIndex(side));
    for (int point = 1; point <= highest && side.on[kOff] > 0; ++point) {
      Side more = side;
      more.Shift(kOff, point);
      place(more, point);
    }
  };
  place({}, 6);
  EXPECT_THAT(uses, testing::Each(1));
}

// Fifteen checkers on the ace point take eight rolls, less one for each double, so the first four
// must all be doubles for four to do.
TEST(Bearoff, ItHasTheOddsThatCanBeCounted) {
  const auto within = [](const std::vector<int>& points, size_t rolls) {
    return BearoffOf(SideOn(points)).all_off.at(rolls - 1) / double{Bearoff::kCertain};
  };
  EXPECT_NEAR(within({6}, 1), 27 / 36.0, 1e-5);
  EXPECT_NEAR(within({5, 2}, 1), 19 / 36.0, 1e-5);
  EXPECT_NEAR(within(std::vector(15, 1), 4), 1 / 1296.0, 1e-5);
  EXPECT_NEAR(within(std::vector(15, 1), 7), 1 - std::pow(5 / 6.0, 7), 1e-5);
  EXPECT_EQ(within(std::vector(15, 1), 8), 1);
}

TEST(Bearoff, ItsEquityIsThatOfASearchToTheEndGammonsIncluded) {
  const Side stuck = SideOn(std::vector(15, 6));
  for (const Sides& sides : {Sides{SideOn({6, 3}), SideOn({4, 4})},
                             {SideOn({2, 1, 1}), stuck},
                             {stuck, SideOn({1, 1, 1})}}) {
    const Chances chances = BackgammonLearner::Known({sides}).value_or(Chances{});
    EXPECT_NEAR(Payoffs(BackgammonLearner::kPayoffs).Mean(chances), ExactEquity(sides), 1e-3);
  }
}

// Rollouts give the player about to roll in the opening position about 52.5% wins, and each side
// about 14% gammons.
TEST(BackgammonNetwork, TheShippedOneKnowsTheStartAndRulesOutImpossibleGammons) {
  const Backgammon game;
  NetworkEvaluator<BackgammonLearner> network(game);
  const Chances start = network.ChancesOf(test::Must(Backgammon::Open({"", {}})).state);
  EXPECT_NEAR(start[3] + start[4] + start[5], 0.525, 0.015);
  EXPECT_NEAR(start[4] + start[5], 0.14, 0.025);
  const Chances late = network.ChancesOf({{SideOn({24, 24, 3}), SideOn({6, 5, 4})}});
  EXPECT_EQ(late[0] + late[1] + late[4] + late[5], 0);
  EXPECT_NEAR(late[2] + late[3], 1, 1e-6);
  EXPECT_LT(BackgammonLearner::Shipped().size(), 2'000'000);
}

TEST(BackgammonNetwork, TheShippedOneBeatsTheRulesOfThumb) {
  const Contestant network{BackgammonLearner::CurvePlayer()};
  const Contestant classic{BackgammonLearner::CurveOpponent()};
  Context context;
  const GameEntry game = BackgammonEntry();
  EXPECT_GT(
      test::Must(PlayMatch(game, *Open(game, {}), {network, classic}, 150, 1, context)).lowest,
      0.5);
}

TEST(FilteredSearch, ItLooksOneRollAheadAsExpectiminimaxDoesAtFewerPlays) {
  for (const char* text : {"4HPwATDgc/ABMA 21", "sGfwATDgc/ABMA 44", "4HPwATDgc/ABMA 64"}) {
    const PositionPtr position = Open(BackgammonEntry(), {text});
    const Analysis full = Searched(*position, {"minimax", "", {.depth = 2, .moves_wanted = 99}});
    const Analysis all = Searched(*position, {"filtered", "", {.depth = 2, .moves_wanted = 99}});
    ASSERT_EQ(all.best.size(), full.best.size());
    for (size_t i = 0; i < all.best.size(); ++i)
      EXPECT_NEAR(all.best[i].value, full.best[i].value, 1e-9);
    const Analysis pruned = Searched(*position, {"filtered", "", {.depth = 2}});
    EXPECT_EQ(pruned.best[0].moves[0], full.best[0].moves[0]);
    EXPECT_LT(pruned.nodes, full.nodes * 2 / 3);
    EXPECT_EQ(Searched(*position, {"filtered", "", {.depth = 3}}).depth, 3);
  }
}

}  // namespace
}  // namespace lyceum::games::backgammon
