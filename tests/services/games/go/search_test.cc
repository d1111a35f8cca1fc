#include "services/games/go/go.h"
#include "services/games/go/playout.h"
#include "services/games/match.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games::go {
namespace {

// The playout board against the plain rules, with the policy's moves.
template <size_t Words>
void CompareBoards(int size, int games) {
  const Grid<Words> grid(size);
  Random random(size);
  for (int game = 0; game < games; ++game) {
    PlayoutBoard<Words> board(grid, {}, kBlack, kPass);
    Stones<Words> stones;
    Stones<Words> before;
    for (int ply = 0; ply < 2 * grid.area(); ++ply) {
      const Color mover = board.to_move();
      const Point probe = board.empty_points()[random.Below(board.empty_points().size())];
      Stones<Words> after = stones;
      const bool is_legal = after.Place(grid, probe, mover) && after.of != before.of;
      ASSERT_EQ(board.IsLegal(probe), is_legal);
      ASSERT_EQ(board.ShapeAt(probe), ShapeAt(grid, stones, probe));
      if (is_legal) {
        const auto chain = grid.Flood(PointSet<Words>::Of(probe), after.of[mover]);
        ASSERT_TRUE(board.LibertiesAfter(probe, mover) == (grid.Grown(chain) & after.Empty(grid)));
      }
      const Point move =
          game % 2 == 0 ? PatternPolicy<Words>(board, random).Move() : LightMove(board, random);
      before = stones;
      ASSERT_TRUE(move == kPass || (board.empty().Has(move) && board.IsLegal(move) &&
                                    stones.Place(grid, move, mover)));
      board.Play(move);
      ASSERT_TRUE(board.stones().of == stones.of);
      ASSERT_EQ(board.stone_lead(), stones.of[kBlack].Count() - stones.of[kWhite].Count());
    }
  }
}

TEST(GoPlayouts, TheBoardAgreesWithThePlainRules) {
  CompareBoards<kSmallWords>(5, 20);
  CompareBoards<kSmallWords>(10, 6);
  CompareBoards<kLargeWords>(19, 2);
}

TEST(GoTactics, ALadderWorksUnlessAStoneIsInItsWay) {
  const auto is_caught = [](const std::string& more) {
    const auto [game, state] =
        test::Must(Go::Open({"(;SZ[19]AW[dd]AB[cd][dc][ec]" + more + ")", {}}));
    const auto& grid = game.grid();
    return Ladder(grid, grid.At(3, 3), kWhite).IsCaughtBy(state.stones, grid.At(4, 3));
  };
  EXPECT_TRUE(is_caught(""));
  EXPECT_FALSE(is_caught("AW[po]"));
}

std::string Chosen(const std::string& sgf, const SearchSettings& settings) {
  return Searched(*Open(GoEntry(), {sgf}), settings).best.front().moves.front();
}

TEST(GoSearch, ItPlaysTheVitalPointToKillAndToLive) {
  // White's only eye space is A7 to C7, and the komi makes that group decide the game.
  const std::string group = "(;SZ[7]KM[35.5]AW[ab:db][da]AB[ac:gc][ea:eb][ae:ge][bd][dd][fd]";
  EXPECT_EQ(Chosen(group + "PL[B])", {.limits = {.nodes = 60'000}}), "B7");
  EXPECT_EQ(Chosen(group + "PL[W])", {.limits = {.nodes = 60'000}}), "B7");
}

TEST(GoSearch, NoPlayerFillsItsOwnEye) {
  const std::string two_eyes = "(;SZ[5]KM[30]AB[aa:ee]AE[aa][ee])";
  EXPECT_EQ(Chosen(two_eyes, {.limits = {.nodes = 1}}), "pass");
  EXPECT_EQ(Chosen(two_eyes, {.limits = {.nodes = 2000}}), "pass");
  EXPECT_EQ(Chosen(two_eyes, {.algorithm = "alphabeta", .limits = {.depth = 2}}), "pass");
}

TEST(GoSearch, ItCapturesADeadStoneBeforeItPasses) {
  const std::string board = "(;SZ[5]KM[0.5]AB[ca:ce]AW[da:de]";
  EXPECT_EQ(Chosen(board + ";W[])", {.limits = {.nodes = 5000}}), "pass");
  EXPECT_NE(Chosen(board + "AW[ac];W[])", {.limits = {.nodes = 5000}}), "pass");
}

TEST(GoNetwork, AloneItBeatsRandomMovesAndItSeesNoDifferenceInATurnedBoard) {
  const SearchSettings alone{"alphabeta", "network", {.depth = 1}};
  Context context;
  const MatchResult result = test::Must(
      PlayMatch(GoEntry(), *Open(GoEntry(), {}), {{{{alone}}, {{.level = 1}}}}, 3, 1, context));
  EXPECT_EQ(result.wins, 6);
  const auto value = [&](const std::string& moves) {
    return Searched(*Open(GoEntry(), {"(;SZ[9]" + moves + ")"}), alone).best.front().value;
  };
  EXPECT_EQ(value(";B[cd];W[dd];B[ab]"), value(";B[fc];W[fd];B[ha]"));
  EXPECT_EQ(value(";B[cd];W[dd];B[ab]"), -value(";W[cd];B[dd];W[ab]"));
  EXPECT_FALSE(Open(GoEntry(), {"(;SZ[13])"})->Search(alone, context, {}).ok());
}

TEST(GoSearch, AReviewGetsAValueForEveryLegalMove) {
  const PositionPtr position = Open(GoEntry(), {"(;SZ[13]AB[ab][ba][bb]KM[200];W[])"});
  EXPECT_EQ(Searched(*position, {.limits = {.nodes = 3000, .moves_wanted = SIZE_MAX}}).best.size(),
            position->LegalMoves().size());
}

}  // namespace
}  // namespace lyceum::games::go
