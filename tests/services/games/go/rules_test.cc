#include "services/games/go/go.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {

struct GoSubject {
  using Rules = Go;
  static GameEntry Entry() { return GoEntry(); }
  static std::vector<Start> Starts() { return {{"", {{"size", "5"}, {"komi", "0"}}}}; }
  static constexpr int kDepth = 2;
};
INSTANTIATE_TYPED_TEST_SUITE_P(Go, Conformance, GoSubject);

namespace {

using testing::HasSubstr;

std::string Refusal(const Start& start, const std::vector<std::string>& moves = {}) {
  return MessageOf(TryOpen(GoEntry(), start, moves).status());
}

std::string PointsOf(const Position& position, const std::string& piece) {
  std::string names;
  for (const std::vector<Cell>& row : position.Draw(std::nullopt).rows) {
    for (const Cell& cell : row) names += cell.piece == piece ? cell.name + " " : "";
  }
  return names;
}

// White's stone at B4 is in a ko, which Black takes at C4.
constexpr const char* kKo = "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc])";

TEST(GoRules, AChainWithoutLibertiesIsCaptured) {
  const PositionPtr position = Open(GoEntry(), {"(;SZ[5]AW[aa][ba]AB[ab][bb])"}, {"c5"});
  EXPECT_EQ(PointsOf(*position, "white"), "");
  EXPECT_THAT(position->Draw(std::nullopt).text, HasSubstr("black (X) has captured 2"));
}

TEST(GoRules, ARefusalNamesTheRule) {
  EXPECT_THAT(Refusal({kKo}, {"B4"}), HasSubstr("there is a stone"));
  EXPECT_THAT(Refusal({kKo}, {"C4", "A5"}), HasSubstr("suicide"));
  EXPECT_THAT(Refusal({kKo}, {"C4", "B4"}), HasSubstr("ko cannot be taken back"));
  EXPECT_THAT(Refusal({}, {"I5"}), HasSubstr("from A1 to J9"));
  EXPECT_THAT(Refusal({}, {"pass", "pass", "E5"}), HasSubstr("the game is over"));
  EXPECT_EQ(Refusal({kKo}, {"C4", "E1", "A1", "B4"}), "");
}

TEST(GoRules, SendingTwoAndReturningOneIsSuperkoEvenAfterReopening) {
  // White has B5 between A5 and C5. It adds C5, Black takes both at A5, and White takes back.
  const Start edge{"(;SZ[5]AW[ba][ab]AB[bb][cb][da]PL[W])"};
  const std::string text = Open(GoEntry(), edge, {"C5", "A5"})->Text(std::nullopt);
  EXPECT_THAT(Refusal({text}, {"B5"}), HasSubstr("superko"));
}

TEST(GoRules, AreaCountsStonesAndTheEmptyPointsThatReachOnlyThem) {
  // Black has two columns and White two; the middle one is neutral.
  const std::string walls = "AB[ba:be]AW[da:de];B[];W[])";
  EXPECT_EQ(Open(GoEntry(), {"(;SZ[5]KM[0]" + walls})->Payoff(), 0);
  EXPECT_EQ(Open(GoEntry(), {"(;SZ[5]KM[-0.5]" + walls})->Payoff(), 1);
  const PositionPtr position = Open(GoEntry(), {"(;SZ[5]KM[2.5]" + walls});
  EXPECT_EQ(position->Payoff(), -1);
  EXPECT_THAT(position->RecordText(), HasSubstr("RE[W+2.5]"));
  EXPECT_EQ(PointsOf(*position, "black territory"), "A5 A4 A3 A2 A1 ");
}

// From the table of the Go Text Protocol, version 2, section 4.1.1.
TEST(GoRules, HandicapStonesGoOnTheUsualPointsAndWhiteMoves) {
  const auto stones = [](const char* size, const char* count) {
    const PositionPtr position = Open(GoEntry(), {"", {{"size", size}, {"handicap", count}}});
    EXPECT_EQ(position->ToMove(), 1);
    return PointsOf(*position, "black");
  };
  EXPECT_EQ(stones("19", "3"), "D16 Q16 D4 ");
  EXPECT_EQ(stones("19", "7"), "D16 Q16 D10 K10 Q10 D4 Q4 ");
  EXPECT_EQ(stones("9", "2"), "G7 C3 ");
  EXPECT_THAT(Refusal({"", {{"size", "8"}, {"handicap", "5"}}}), HasSubstr("room"));
}

TEST(GoRules, PerftCountsPasses) {
  Context context;
  EXPECT_EQ(Open(GoEntry(), {})->Perft(2, context), 81 * 81 + 82);
}

TEST(GoSgf, OnlyTheMainLineCountsAndCommentsMayHoldAnything) {
  const PositionPtr position = Open(GoEntry(), {"From a mail (below):\n( ;GaMe[1]SZ[9]C[a \\] ( "
                                                ";B[aa\\]]\r\n;B[ee](;W[tt];B[cc])(;W[aa]))"});
  EXPECT_EQ(position->Text(std::nullopt), "(;GM[1]FF[4]SZ[9]KM[7.5];B[ee];W[];B[cc])");
  EXPECT_EQ(Open(GoEntry(), {"(;)"})->LegalMoves().size(), 362);
}

TEST(GoSgf, TheFoxServersKomiIsInHundredths) {
  EXPECT_THAT(Open(GoEntry(), {"(;KM[375])"})->Text(std::nullopt), HasSubstr("KM[7.5]"));
  EXPECT_THAT(Open(GoEntry(), {"(;KM[650])"})->Text(std::nullopt), HasSubstr("KM[6.5]"));
  EXPECT_THAT(Open(GoEntry(), {"(;KM[50]AP[foxwq])"})->Text(std::nullopt), HasSubstr("KM[0.5]"));
  EXPECT_THAT(Open(GoEntry(), {"(;KM[50])"})->Text(std::nullopt), HasSubstr("KM[50]"));
}

TEST(GoSgf, AMistakeIsLocated) {
  EXPECT_THAT(Refusal({"(;SZ[9]\n;B[ee]\n;W[ee])"}), HasSubstr("position:3:3"));
  EXPECT_THAT(Refusal({"(;SZ[21])"}), HasSubstr("5 to 19"));
  EXPECT_THAT(Refusal({"(;GM[6])"}), HasSubstr("not Go"));
  EXPECT_THAT(Refusal({"(;SZ[9];B[ee]"}), HasSubstr("never closed"));
  EXPECT_THAT(Refusal({"(;SZ[5]AB[aa]AW[ab][ba])"}), HasSubstr("A5 has no liberty"));
}

TEST(GoSgf, ARecordMayHaveAPlayerMoveTwiceAndGoOnAfterTwoPasses) {
  const auto records =
      test::Must(Go::ReadRecords({"f", "(;SZ[9];B[cc];B[gg];W[];B[];W[ee])(;SZ[5];W[aa])"}));
  ASSERT_EQ(records.size(), 2);
  EXPECT_THAT(records[0].moves,
              testing::ElementsAre("C7", "B G3", "pass", "pass and resume", "E5"));
  EXPECT_EQ(PointsOf(*Open(GoEntry(), {records[0].position}, records[0].moves), "black"), "C7 G3 ");
  EXPECT_EQ(PointsOf(*Open(GoEntry(), {records[1].position}, records[1].moves), "white"), "A5 ");
  const PositionPtr resumed = Open(GoEntry(), {"(;SZ[5];B[];W[];PL[B])"});
  EXPECT_FALSE(Open(GoEntry(), {resumed->Text(std::nullopt)})->Payoff());
}

}  // namespace
}  // namespace lyceum::games
