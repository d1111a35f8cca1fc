#include "services/games/checkers/checkers.h"

#include "services/games/checkers/evaluator.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

struct Subject {
  using Rules = Checkers;
  static constexpr int kDepth = 4;
  static GameEntry Entry() { return CheckersEntry(); }
  static std::vector<Start> Starts() { return {{}, {"W:WK22,K30,28:B9,10,11,17,18,19,K4"}}; }
};

PositionPtr At(const std::string& fen, const std::vector<std::string>& moves = {}) {
  return Open(CheckersEntry(), {fen}, moves);
}

std::string Refusal(const std::string& fen, const std::vector<std::string>& moves = {}) {
  return MessageOf(TryOpen(CheckersEntry(), {fen}, moves).status());
}

std::vector<std::string> MovesAt(const std::string& fen) {
  std::vector<std::string> texts;
  for (const LegalMove& move : At(fen)->LegalMoves()) texts.push_back(move.text);
  return texts;
}

// OEIS A133046.
TEST(Checkers, HasThePublishedPerftCounts) {
  Context context;
  int depth = 0;
  for (const uint64_t count : {7, 49, 302, 1469, 7361, 36'768, 179'740, 845'931, 3'963'680})
    EXPECT_EQ(At("")->Perft(++depth, context), count);
}

TEST(Checkers, AKingMayGoRoundALoopEitherWay) {
  const std::string loop = "W:WK2:B6,7,14,15";
  EXPECT_THAT(MovesAt(loop), UnorderedElementsAre("2x9x18x11x2", "2x11x18x9x2"));
  EXPECT_EQ(At(loop, {"2x9x11x2"})->Text(std::nullopt), "B:WK2:B");
  EXPECT_THAT(Refusal(loop, {"2x2"}), HasSubstr("several captures fit: write 2x"));
}

TEST(Checkers, CrowningEndsACapture) {
  EXPECT_THAT(MovesAt("B:W26,27:B22"), ElementsAre("22x31"));
  EXPECT_EQ(At("B:W26,27:B22", {"22x31"})->Text(std::nullopt), "W:W27:BK31");
  EXPECT_THAT(Refusal("B:W26,27:B22", {"22x31x24"}), HasSubstr("crowning ends the move"));
}

TEST(Checkers, APlayerWithoutAMoveLoses) {
  EXPECT_EQ(At("B:W32:B28")->Payoff(), -1);
  EXPECT_EQ(At("W:W3:B18")->Payoff(), 1);
  EXPECT_EQ(At("B:W18:B14", {"14x23"})->Payoff(), 1);
}

TEST(Checkers, TheThirdOccurrenceOfAPositionDraws) {
  std::vector<std::string> moves = {"1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"};
  EXPECT_EQ(At("B:WK32:BK1", moves)->Payoff(), std::nullopt);
  moves.emplace_back("28-32");
  EXPECT_EQ(At("B:WK32:BK1", moves)->Payoff(), 0);
}

TEST(Checkers, FortyQuietMovesEachDrawUnlessTheLastOneWins) {
  const auto after = [](const std::string& fen, std::string_view move) {
    checkers::State state = test::Must(checkers::ReadFen(fen));
    state.quiet_plies = 79;
    return Checkers::After(state, test::Must(Checkers::ParseMove(state, move)));
  };
  EXPECT_TRUE(Checkers::IsOver(after("B:WK32:BK1,4", "1-5")));
  EXPECT_EQ(Checkers::Payoff(after("B:WK32:BK1,4", "1-5")), 0);
  EXPECT_EQ(after("B:WK32:BK1,4", "4-8").quiet_plies, 0);
  EXPECT_EQ(after("B:WK32,6:BK1", "1x10").quiet_plies, 0);
  EXPECT_EQ(Checkers::Payoff(after("B:W5:BK6", "6-1")), 1);
}

TEST(Checkers, NamesTheRuleThatAMoveBreaks) {
  EXPECT_EQ(Refusal("", {"11-15", "22-18", "9-13"}),
            "move 3, '9-13': capturing is compulsory: play 15x22");
  EXPECT_THAT(Refusal("B:W14,22:B10", {"10x17"}), HasSubstr("must be finished, as in 10x17x26"));
  EXPECT_THAT(Refusal("", {"22-18"}), HasSubstr("Black is to move, and has no piece on 22"));
  EXPECT_THAT(Refusal("", {"1-5"}), HasSubstr("square 5 is occupied"));
  EXPECT_THAT(Refusal("W:W18:B1", {"18-22"}), HasSubstr("forward only"));
  EXPECT_THAT(Refusal("", {"11-18"}), HasSubstr("one square diagonally"));
  for (const char* text : {"", "11", "11-", "11-33", "c3-d4", "11-99999999999999999999", "11 15"})
    EXPECT_THAT(Refusal("", {text}), HasSubstr("a move is squares from 1 to 32")) << text;
}

TEST(Checkers, ReadsMovesAsPeopleTypeThem) {
  for (const char* text : {"10x26", "10X17X26", "10-26", "10 x 17 x 26!", "10:26", "10×26"})
    EXPECT_EQ(test::Must(At("B:W14,22:B10")->Play(text)), "10x17x26");
}

TEST(Checkers, ReadsEverySpellingOfAFen) {
  for (const char* text : {"B:W18,24,K10:B12,13,14,K22", "b:b12-14,k22:w24,18,k10.",
                           "R : W 18, 24, K10 : R 12-14, K22", "[FEN \"B:WK10,18,24:B12-14,K22\"]"})
    EXPECT_EQ(At(text)->Text(std::nullopt), "B:WK10,18,24:B12,13,14,K22");
}

TEST(Checkers, NamesTheRuleThatAPositionBreaks) {
  EXPECT_THAT(Refusal("B:W18:B18"), HasSubstr("square 18 is named twice"));
  EXPECT_THAT(Refusal("B:W32:B1-13"), HasSubstr("Black has more than 12 pieces"));
  EXPECT_THAT(Refusal("B:W33:B1"), HasSubstr("'33' is not a square"));
  EXPECT_THAT(Refusal("B:W:B1"), HasSubstr("White has no piece"));
  EXPECT_THAT(Refusal("B:W20:W21"), HasSubstr("a position is the side to move"));
}

TEST(Checkers, DrawsBlackAtTheTopWithSquareOneSecond) {
  const Board board = At("B:WK29:B1")->Draw(std::nullopt);
  EXPECT_EQ(board.rows[0][1].name + board.rows[0][1].piece, "1b");
  EXPECT_EQ(board.rows[7][0].name + board.rows[7][0].piece, "29W");
  EXPECT_EQ(board.rows[0][0].name, "");
}

TEST(Checkers, TheEvaluatorLikesMaterialAndFavoursNeitherColour) {
  const auto advantage = [](std::string_view fen) {
    return checkers::Advantage(test::Must(checkers::ReadFen(fen)));
  };
  EXPECT_GT(advantage("W:W22-32:B1-12"), 50);
  EXPECT_EQ(advantage("B:W13,18,K7,30:B1,9,K23,28,11"),
            -advantage("W:B20,15,K26,3:W32,24,K10,5,22"));
}

// After 19-16 12x19 27-23 19x26 31x13, Black's last man must step into a capture.
TEST(Checkers, TheSearchFindsAWinningShot) {
  for (const uint32_t threads : {1U, 2U}) {
    const Analysis analysis =
        Searched(*At("W:W27,31,19:B12,17,5"), {.limits = {.depth = 14}}, threads);
    EXPECT_EQ(analysis.best.front().moves.front(), "19-16");
    EXPECT_EQ(analysis.best.front().value, -1);
  }
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Checkers, Conformance, Subject);

}  // namespace lyceum::games
