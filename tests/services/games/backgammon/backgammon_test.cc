#include "services/games/backgammon/backgammon.h"

#include "services/games/backgammon/position_id.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Subject {
  using Rules = Backgammon;
  static constexpr int kDepth = 2;
  static GameEntry Entry() { return BackgammonEntry(); }
  static std::vector<Start> Starts() { return {{}}; }
};

// Each side's checkers, by its own numbering.
std::string Id(const std::vector<int>& on_roll, const std::vector<int>& other) {
  backgammon::Sides sides;
  for (const int point : on_roll) sides[0].Shift(backgammon::kOff, point);
  for (const int point : other) sides[1].Shift(backgammon::kOff, point);
  return PositionId(sides);
}

PositionPtr At(const std::string& text, const std::vector<std::string>& moves = {}) {
  return Open(BackgammonEntry(), {text}, moves);
}

std::string Refusal(const std::string& text, const std::vector<std::string>& moves = {}) {
  return MessageOf(TryOpen(BackgammonEntry(), {text}, moves).status());
}

std::string Spelt(const std::string& text, const std::string& move) {
  return test::Must(At(text)->Play(move));
}

TEST(Backgammon, TheStartHasItsPublishedId) {
  const std::vector<int> start = {24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6};
  EXPECT_EQ(Id(start, start), "4HPwATDgc/ABMA");
  EXPECT_EQ(At("", {"1-3"})->Text(std::nullopt), "4HPwATDgc/ABMA 31");
  EXPECT_EQ(At("4HPwATDgc/ABMA 31", {"8/5 6/5"})->Text(std::nullopt), "sGfwATDgc/ABMA");
  EXPECT_EQ(At("")->LegalMoves().size(), 21);
}

TEST(Backgammon, ReadsPlaysAsPeopleWriteThem) {
  EXPECT_EQ(Spelt("4HPwATDgc/ABMA 65", "24/13"), "24/18 18/13");
  EXPECT_EQ(Spelt("4HPwATDgc/ABMA 31", "6-5, 8-5"), "8/5 6/5");
  EXPECT_EQ(Spelt("4HPwATDgc/ABMA 44", "13/5(2)"), "13/9(2) 9/5(2)");
  EXPECT_EQ(Spelt(Id({25, 10}, {3, 1}) + " 32", "Bar/22*/20"), "bar/22* 22/20");
  EXPECT_EQ(Spelt(Id({25, 10}, {3, 1}) + " 32", "25/20"), "bar/23 23/20");
  EXPECT_EQ(Spelt(Id({25}, {3, 2, 2}) + " 32", "bar/20"), "bar/22* 22/20");
  EXPECT_THAT(Refusal(Id({25}, {3, 2}) + " 32", {"bar/20"}), HasSubstr("it could be"));
  EXPECT_EQ(Spelt(Id({2, 2, 1}, {1}) + " 65", "2/0 2/OFF"), "2/off(2)");
  EXPECT_EQ(Spelt(Id({25}, {6, 6}) + " 66", "pass"), "pass");
}

TEST(Backgammon, NamesTheRuleThatIsBroken) {
  EXPECT_THAT(Refusal("4HPwATDgc/AB 31"), HasSubstr("14 Base64 characters"));
  EXPECT_THAT(Refusal("4HPwATDgc/ABMA 71"), HasSubstr("two dice"));
  EXPECT_THAT(Refusal("//8AAAAAAAAAAA"), HasSubstr("at most 15"));
  EXPECT_THAT(Refusal(Id({20}, {5})), HasSubstr("both players have checkers on point 20"));
  EXPECT_THAT(Refusal("", {"8/5"}), HasSubstr("rolled first"));
  EXPECT_THAT(Refusal("", {"51", "24/19 6/5"}), HasSubstr("holds point 19"));
  EXPECT_THAT(Refusal("", {"31", "7/4 6/5"}), HasSubstr("no checker to move from 7"));
  EXPECT_THAT(Refusal("", {"31", "8/5"}), HasSubstr("as many dice as possible"));
  EXPECT_THAT(Refusal("", {"31", "8/4 6/4"}), HasSubstr("a roll of 31 cannot"));
  EXPECT_THAT(Refusal("", {"61", "6/off 6/5"}), HasSubstr("home board"));
  EXPECT_THAT(Refusal(Id({25, 9}, {1}) + " 32", {"9/4"}), HasSubstr("must enter first"));
  EXPECT_THAT(Refusal(Id({24}, {12, 12}) + " 65", {"24/19"}), HasSubstr("of two the higher"));
}

TEST(Backgammon, PaysOneTwoOrThree) {
  const auto won_against = [](int rearmost, size_t checkers) {
    std::vector<int> loser(checkers, 6);
    loser[0] = rearmost;
    return At(Id({1}, loser) + " 21", {"1/off"})->Payoff();
  };
  EXPECT_EQ(won_against(25, 14), 1);
  EXPECT_EQ(won_against(18, 15), 2);
  EXPECT_EQ(won_against(19, 15), 3);
  EXPECT_EQ(won_against(25, 15), 3);
  EXPECT_EQ(At(Id(std::vector(15, 8), {1}), {"21", "8/5", "65", "1/off"})->Payoff(), -2);
}

// A lone checker on the 6-point comes off with 27 rolls of 36, and two on the 5- and 2-points
// with 19.
TEST(Backgammon, EverySearchFindsThePublishedOddsOfALastRoll) {
  for (const char* algorithm : {"minimax", "star1", "star2"}) {
    for (const auto& [other, rolls] : {std::pair<std::vector<int>, int>{{6}, 27}, {{5, 2}, 19}}) {
      const Analysis analysis =
          Searched(*At(Id({1, 1, 1}, other) + " 21"), {.algorithm = algorithm});
      EXPECT_TRUE(analysis.is_exact);
      EXPECT_NEAR(analysis.best.front().value, 1 - 2 * rolls / 36.0, 1e-12) << algorithm;
    }
  }
}

TEST(Backgammon, StarSearchesKeepTheValueAcrossSeveralRollsWithFewerNodes) {
  for (const std::string& id : {Id({13, 9}, {20, 7}), Id({25, 5}, {6, 4, 3})}) {
    const PositionPtr position = At(id + " 42");
    const Analysis plain = Searched(*position, {.algorithm = "minimax", .limits = {.depth = 4}});
    for (const char* algorithm : {"star1", "star2"}) {
      const Analysis pruned = Searched(*position, {.algorithm = algorithm, .limits = {.depth = 4}});
      EXPECT_NEAR(pruned.best.front().value, plain.best.front().value, 1e-9) << algorithm;
      EXPECT_LT(pruned.nodes, plain.nodes) << algorithm;
    }
  }
}

TEST(Backgammon, MakesTheOpeningPointsThatEveryBookRecommends) {
  for (const auto& [roll, play] :
       {std::pair("31", "8/5 6/5"), {"42", "8/4 6/4"}, {"61", "13/7 8/7"}}) {
    EXPECT_EQ(Searched(*At("", {roll}), {.limits = {.depth = 1}}).best.front().moves.front(), play);
  }
}

TEST(Backgammon, ARecordKeepsTheBlanksInItsPlays) {
  const std::string text =
      At("4HPwATDgc/ABMA 31", {"8/5 6/5", "66", "24/18(2) 13/7(2)", "21"})->RecordText();
  EXPECT_EQ(text, "position 4HPwATDgc/ABMA\n31: 8/5 6/5\n66: 24/18(2) 13/7(2)\n21:");
  const auto records = test::Must(Backgammon::ReadRecords(
      {"", text + "\r\nPosition: sGfwATDgc/ABMA # next\n1) 5-6:24/13  66:\n21 3-1 2-1"}));
  ASSERT_EQ(records.size(), 2);
  EXPECT_THAT(records[0].moves, ElementsAre("31", "8/5 6/5", "66", "24/18(2) 13/7(2)", "21"));
  EXPECT_EQ(records[1].position, "sGfwATDgc/ABMA");
  EXPECT_THAT(records[1].moves, ElementsAre("65", "24/13", "66", "pass", "21", "3-1 2-1"));
  EXPECT_THAT(MessageOf(Backgammon::ReadRecords({"game", "31: 8/4\n71: 8/1"}).status()),
              HasSubstr("game:2:1"));
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Backgammon, Conformance, Subject);

}  // namespace lyceum::games
