#include "services/games/connect4/connect4.h"

#include "services/games/connect4/evaluator.h"
#include "tests/services/games/conformance.h"
#include "tests/services/games/connect4/model.h"

namespace lyceum::games {
namespace {

using connect4::Model;
using testing::ElementsAre;
using testing::HasSubstr;

struct Subject {
  using Rules = Connect4;
  static constexpr int kDepth = 3;
  static GameEntry Entry() { return Connect4Entry(); }
  static std::vector<Start> Starts() { return {{}, {"111111222222333333544444"}}; }
};

PositionPtr At(const std::string& text) { return Open(Connect4Entry(), {text}); }

Connect4::State StateAt(const std::string& text) {
  const OptionValues options = test::Must(OptionValues::Parse(Connect4::Describe(), {}));
  return test::Must(Connect4::Open({text, options})).state;
}

// OEIS A212693.
TEST(Connect4, HasThePublishedNumbersOfPositions) {
  std::map<uint64_t, Connect4::State> layer = {{0, {}}};
  for (const size_t expected : {7, 49, 238, 1120, 4263, 16'422, 54'859}) {
    for (const auto& [hash, state] : std::exchange(layer, {})) {
      Connect4::Moves moves;
      Connect4::LegalMoves(state, moves);
      for (const Connect4::Move move : moves) {
        const Connect4::State next = Connect4::After(state, move);
        layer[Connect4::Hash(next)] = next;
      }
    }
    EXPECT_EQ(layer.size(), expected);
  }
}

// Of the 7^7 sequences, only the seven that stay in one column are illegal.
TEST(Connect4, CountsMoveSequences) {
  Context context;
  EXPECT_EQ(At("")->Perft(7, context), 823'543 - 7);
}

TEST(Connect4, FollowsAPlainModelThroughRandomGames) {
  Random random(1);
  for (int game = 0; game < 100; ++game) {
    Model model = Model::Undecided(game % 40, random);
    const PositionPtr position = At(model.moves());
    while (!model.IsOver()) {
      ASSERT_EQ(position->Payoff(), std::nullopt) << model.moves();
      const auto column = static_cast<int>(random.Below(7));
      ASSERT_EQ(position->Play(std::to_string(column + 1)).ok(), model.HasRoom(column));
      if (model.HasRoom(column)) model = model.After(column);
    }
    ASSERT_EQ(position->Text(std::nullopt), model.moves());
    ASSERT_EQ(position->Payoff(), model.is_won() ? (model.moves().size() % 2 == 1 ? 1 : -1) : 0);
    const Board board = position->Draw(std::nullopt);
    for (int cell = 0; cell < 42; ++cell)
      ASSERT_EQ((board.rows[5 - cell % 6][cell / 6].piece + ".")[0], model.At(cell / 6, cell % 6));
  }
}

TEST(Connect4, DrawsTheBoard) {
  EXPECT_THAT(At("4453")->Draw(std::nullopt).text,
              testing::EndsWith(". . . y . . .\n. . y R R . .\n1 2 3 4 5 6 7\n"));
}

TEST(Connect4, TakesMovesRunTogetherOrSetApart) {
  for (const char* text : {"4453", "4 4 5 3", "4,4, 5,3", "4\r\n4\r\n5\r\n3"})
    EXPECT_EQ(At(text)->Text(std::nullopt), "4453");
}

TEST(Connect4, NamesTheRuleThatIsBroken) {
  const auto refusal = [](const std::string& text, const std::vector<std::string>& moves = {}) {
    return MessageOf(TryOpen(Connect4Entry(), {text}, moves).status());
  };
  EXPECT_EQ(refusal("4403"), "move 3, '0': a move is a column from 1 to 7");
  EXPECT_EQ(refusal("1111111"), "move 7, '1': the column is full");
  EXPECT_EQ(refusal("12121212"), "move 8, '2': the game is over");
  EXPECT_EQ(refusal("44", {"45"}), "move 1, '45': a move is a column from 1 to 7");
  EXPECT_THAT(refusal("4453\t2"), HasSubstr("only the columns played"));
  EXPECT_THAT(refusal(std::string(1000, '1')), HasSubstr("at most 42 moves"));
}

TEST(Connect4, ReadsAGameFromEachLine) {
  const std::vector<Record> records = test::Must(
      Connect4::ReadRecords({"games", "\xEF\xBB\xBF# Two games\r\n445 # first\r\n,,\r\n1, 2\r"}));
  ASSERT_EQ(records.size(), 2);
  EXPECT_THAT(records[0].moves, ElementsAre("4", "4", "5"));
  EXPECT_THAT(records[1].moves, ElementsAre("1", "2"));
  EXPECT_THAT(MessageOf(Connect4::ReadRecords({"games", "44\n4453 2\n"}).status()),
              HasSubstr("games:2:1"));
  EXPECT_EQ(Open(Connect4Entry(), {"44"}, {"5", "3"})->RecordText(), "4453");
}

TEST(Connect4, OpensInTheMiddleAndKnowsThatItWinsWithTheLastStone) {
  const Analysis analysis = Searched(*At(""), {});
  EXPECT_EQ(analysis.best.front().moves.front(), "4");
  EXPECT_EQ(analysis.best.front().plies_to_end, 41);
}

TEST(Connect4, FindsAnOpenThree) {
  const Analysis analysis = Searched(*At("44551117"), {.limits = {.depth = 1}});
  EXPECT_EQ(analysis.best.front().moves.front(), "3");
  EXPECT_EQ(analysis.best.front().plies_to_end, 3);
}

TEST(Connect4, TheEvaluatorPrefersTheMiddleAndIsSymmetric) {
  const connect4::ThreatEvaluator evaluate({});
  EXPECT_GT(evaluate(StateAt("4")), evaluate(StateAt("1")));
  EXPECT_LT(evaluate(StateAt("14")), evaluate(StateAt("11")));
  EXPECT_EQ(evaluate(StateAt("4453321")), evaluate(StateAt("4435567")));
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Connect4, Conformance, Subject);

}  // namespace lyceum::games
