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

TEST(Match, AGameThatIsWonAtOnceCountsForWhoeverMoves) {
  Context context;
  const GameEntry game = TicTacToeEntry();
  const Contestant perfect{{.level = 4}};
  const MatchResult result =
      test::Must(PlayMatch(game, *Open(game, {"xx./oo./..."}), {perfect, perfect}, 3, 1, context));
  EXPECT_EQ(std::tuple(result.wins, result.losses, result.mean_payoffs[0]), std::tuple(3, 3, 0.0));
}

TEST(PlainRecords, HoldAGameALineAndKeepTheirStart) {
  const std::string written = Open(TicTacToeEntry(), {"x../.../..."}, {"b2", "c3"})->RecordText();
  const std::vector<Record> records =
      ReadPlainRecord({"", "# two games\r\n1. b2, a1 2. c3\r\n\r\n" + written});
  ASSERT_EQ(records.size(), 2);
  EXPECT_THAT(records[0].moves, testing::ElementsAre("b2", "a1", "c3"));
  EXPECT_EQ(records[1].position, "x../.../...");
  EXPECT_THAT(records[1].moves, testing::ElementsAre("b2", "c3"));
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
