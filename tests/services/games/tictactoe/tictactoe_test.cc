#include "services/games/tictactoe/tictactoe.h"

#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

using testing::HasSubstr;

struct Subject {
  using Rules = TicTacToe;
  static constexpr int kDepth = 4;
  static GameEntry Entry() { return TicTacToeEntry(); }
  static std::vector<Start> Starts() { return {{}, {"", {{"m", "5"}, {"n", "3"}, {"k", "4"}}}}; }
};

PositionPtr At(const std::string& text, const OptionTexts& options = {}) {
  return Open(TicTacToeEntry(), {text, options});
}

void Collect(const Position& position, std::set<std::string>& seen) {
  if (!seen.insert(position.Text(std::nullopt)).second || position.Payoff()) return;
  for (const LegalMove& move : position.LegalMoves()) {
    const PositionPtr next = position.Clone();
    test::Must(next->Play(move.text));
    Collect(*next, seen);
  }
}

TEST(TicTacToe, HasThePublishedNumbersOfNodesAndPositions) {
  const Analysis full = Searched(*At(""), {.algorithm = "minimax", .limits = {.depth = 9}});
  EXPECT_EQ(full.nodes, 549'946);
  EXPECT_EQ(full.best.front().value, 0);
  EXPECT_TRUE(full.is_exact);
  EXPECT_EQ(Searched(*At(""), {.algorithm = "textbook-alphabeta", .limits = {.depth = 9}}).nodes,
            18'297);
  std::set<std::string> seen;
  Collect(*At(""), seen);
  EXPECT_EQ(seen.size(), 5478);
}

TEST(TicTacToe, EverySolvingSearchAgreesWithMinimaxEverywhere) {
  std::set<std::string> seen;
  Collect(*At("x../.../..."), seen);
  for (const std::string& text : seen) {
    const PositionPtr position = At(text);
    if (position->Payoff()) continue;
    const double value =
        Searched(*position, {.algorithm = "minimax", .limits = {.depth = 9}}).best.front().value;
    const Analysis tuned = Searched(*position, {});
    ASSERT_TRUE(tuned.is_exact) << text;
    ASSERT_EQ(tuned.best.front().value, value) << text;
    const Analysis sampled = Searched(*position, {.algorithm = "mcts", .limits = {.nodes = 5000}});
    ASSERT_TRUE(!sampled.is_exact || sampled.best.front().value == value) << text;
  }
}

// Three in a line is a first-player win on 4 by 3, and four in a line is a draw on 4 by 4.
TEST(TicTacToe, SolvesLargerBoardsWithAnyNumberOfThreads) {
  for (const uint32_t threads : {1U, 3U}) {
    EXPECT_EQ(Searched(*At("", {{"m", "4"}}), {}, threads).best.front().value, 1);
    const Analysis drawn = Searched(*At("..../..../..../....", {{"k", "4"}}), {}, threads);
    EXPECT_TRUE(drawn.is_exact);
    EXPECT_EQ(drawn.best.front().value, 0);
  }
}

TEST(TicTacToe, MonteCarloSearchProvesAFork) {
  const Analysis analysis =
      Searched(*At("xo./.x./..o"), {.algorithm = "mcts", .limits = {.nodes = 20'000}});
  EXPECT_TRUE(analysis.is_exact);
  EXPECT_THAT(analysis.best.front().moves.front(), testing::AnyOf("a2", "a3"));
}

TEST(TicTacToe, NamesTheRuleThatIsBroken) {
  const auto refusal = [](const std::string& text, const std::vector<std::string>& moves = {}) {
    return MessageOf(TryOpen(TicTacToeEntry(), {text}, moves).status());
  };
  EXPECT_THAT(refusal("xx./.../..."), HasSubstr("x moves first"));
  EXPECT_THAT(refusal("xxx/ooo/..."), HasSubstr("after a line was complete"));
  EXPECT_EQ(refusal("", {"b2", "B2"}), "move 2, 'B2': the cell is taken");
  EXPECT_EQ(refusal("xxx/oo./...", {"c2"}), "move 1, 'c2': the game is over");
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(TicTacToe, Conformance, Subject);

}  // namespace lyceum::games
