#include "services/games/review.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

MatchResult Played(int first_level, int second_level, int pairs) {
  Context context;
  const GameEntry game = TicTacToeEntry();
  return test::Must(PlayMatch(game, *Open(game, {}),
                              {Contestant{{.level = first_level}}, {{.level = second_level}}},
                              pairs, 1, context));
}

// Wilson's 95% interval for 5 of 10 is 0.2366 to 0.7634.
TEST(Match, PerfectPlayersDrawEveryGame) {
  const MatchResult result = Played(4, 4, 10);
  EXPECT_EQ(result.draws, 20);
  EXPECT_NEAR(result.lowest, 0.2366, 1e-4);
  EXPECT_NEAR(result.highest, 0.7634, 1e-4);
}

TEST(Match, EachLevelOfTicTacToeBeatsTheOneBelow) {
  for (int level = 2; level <= 4; ++level)
    EXPECT_GE(Played(level, level - 1, 200).score, 0.6) << level;
  EXPECT_EQ(Played(4, 1, 50).losses, 0);
}

// Against the centre only a corner draws, and after that x misses the win at a3.
TEST(Review, FindsTheMovesThatChangeTheResult) {
  Context context;
  const std::vector<std::string> moves = {"b2", "b1", "a1", "c3", "b3"};
  std::vector<double> losses;
  for (const ReviewedChoice& choice :
       test::Must(ReviewGame(*Open(TicTacToeEntry(), {}), moves, {}, context))) {
    losses.push_back(choice.loss());
  }
  EXPECT_THAT(losses, testing::ElementsAre(0, 1, 0, 0, 1));
}

}  // namespace
}  // namespace lyceum::games
