#include "services/games/pacman/pacman.h"

#include "services/games/pacman/evaluators.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

struct Subject {
  using Rules = Pacman;
  static constexpr int kDepth = 3;
  static GameEntry Entry() { return PacmanEntry(); }
  static std::vector<Start> Starts() {
    return {{},
            {"burrow", {{"ghost-kind", "directional"}}},
            {"citadel", {{"ghost-kind", "adversarial"}, {"ghosts", "3"}}},
            {"%%%%%%%/%Po.o.%/%%%G%.%/%%%%%%%"}};
  }
};

PositionPtr At(const std::string& text, const std::vector<std::string>& moves = {},
               const OptionTexts& options = {}) {
  return Open(PacmanEntry(), {text, options}, moves);
}

std::string Refusal(const std::string& text, const std::vector<std::string>& moves = {}) {
  return MessageOf(TryOpen(PacmanEntry(), {text}, moves).status());
}

TEST(Pacman, ReadsALayoutAsEditorsSaveIt) {
  const std::string clean = At("%%%%%%/%P .G%/%%%%%%")->Text(std::nullopt);
  EXPECT_EQ(clean, "%%%%%%/%P_._%/%%%%%%;score=0;turn=0;ghost=4,1,Stop,0,4,1");
  EXPECT_EQ(At("\xEF\xBB\xBF%%%%%% \r\n\r\n  %P\xC2\xA0.G%  \r\n%%%%%%%\r\n")->Text(std::nullopt),
            clean);
  const std::string example = test::Contents(test::ExamplePath("pacman/crossroads.lay"));
  EXPECT_THAT(At(example)->PlayerNames(), ElementsAre("pacman", "ghost1", "ghost2"));
}

TEST(Pacman, OrdersGhostsByNumberThenXThenY) {
  EXPECT_THAT(
      At("%%%%%%/%2G.G%/%PG.G%/%%%%%%", {}, {{"ghosts", "3"}})->Text(std::nullopt),
      testing::EndsWith("turn=0;ghost=2,1,Stop,0,2,1;ghost=2,2,Stop,0,2,2;ghost=4,1,Stop,0,4,1"));
}

TEST(Pacman, ScoresByTheRules) {
  EXPECT_EQ(At("%%%%%/%P..%/%%%%%", {"East", "stop", "e"})->Payoff(), -3 + 20 + 500);
  EXPECT_EQ(At("%%%%%%/%P G.%/%%%%%%", {"East", "West"})->Payoff(), -1 - 500);
  EXPECT_EQ(At("%%%%%%/%PoG.%/%%%%%%", {"East", "West", "Stop", "East", "East", "West"})->Payoff(),
            -3 + 200 - 500);
  EXPECT_EQ(At("%%%%%/%P.G%/%%%%%;ghost=2,1,West,0,3,1", {"East"})->Payoff(), -1 + 10 + 500);
}

TEST(Pacman, AScareThatEndsBetweenCellsRoundsUp) {
  const std::string maze = "%%%%%%%%/%P.    %/%%%%%%%%;turn=1;ghost=5,1,";
  EXPECT_THAT(At(maze + "West,1,6,1", {"West"})->Text(std::nullopt), HasSubstr("ghost=5,1,West,0"));
  EXPECT_THAT(At(maze + "East,1,6,1", {"East"})->Text(std::nullopt), HasSubstr("ghost=6,1,East,0"));
}

TEST(Pacman, ADirectionalGhostChasesOrFleesFourTimesInFive) {
  const auto chances = [](const std::string& scared) {
    return At("%%%%%/%P .%/%   %/%   %/%%%%%;turn=1;ghost=2,2,North," + scared + ",2,2", {},
              {{"ghost-kind", "directional"}})
        ->LegalMoves();
  };
  const auto is = [](double direct) {
    return Field(&LegalMove::probability, DoubleEq(direct + 0.2 / 3));
  };
  EXPECT_THAT(chances("0"), ElementsAre(is(0.4), is(0), is(0.4)));  // North, East, West.
  EXPECT_THAT(chances("9"), ElementsAre(is(0), is(0.8), is(0)));
}

// Pacman can go East or Stop. After East the ghost catches him with one of its two moves.
TEST(Pacman, TheDefaultSearchSuitsTheGhosts) {
  const auto east = [](const std::string& kind) {
    const Analysis analysis =
        Searched(*At("%%%%%%/%P.G.%/%%%%%%", {}, {{"ghost-kind", kind}}),
                 {.evaluator = "score", .limits = {.depth = 1, .moves_wanted = 2}});
    EXPECT_EQ(analysis.nodes, 1 + 2 + 2 * 2);
    return analysis.best.back().value;
  };
  EXPECT_DOUBLE_EQ(east("random"), 9 - 0.5 * 500);
  EXPECT_DOUBLE_EQ(east("directional"), 9 - 0.9 * 500);
  EXPECT_DOUBLE_EQ(east("adversarial"), 9 - 500);
}

TEST(Pacman, NoLaterPayoffOrEvaluationLeavesTheBounds) {
  const auto [game, start] =
      test::Must(Pacman::Open({"%%%%%%%/%Poo G%/%o%.%G%/%     %/%%%%%%%", {}}));
  ForagerEvaluator forager(game);
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    double ceiling = kInfinity;
    for (Pacman::State state = start; !Pacman::IsOver(state);) {
      ceiling = std::min(ceiling, game.Bounds(state).highest);
      ASSERT_LE(forager(state), ceiling);
      Pacman::Moves moves;
      game.LegalMoves(state, moves);
      state = game.After(state, moves[random.Below(moves.size())]);
      ASSERT_LE(Pacman::Payoff(state), ceiling);
    }
  }
}

TEST(Pacman, TheForagerClearsEveryLayoutEvenOneMoveAhead) {
  for (const char* layout : {"courtyard", "burrow", "citadel"}) {
    const PositionPtr position = At(layout, {}, {{"ghosts", "0"}});
    for (int moves = 0; moves < 500 && !position->Payoff(); ++moves)
      test::Must(position->Play(Searched(*position, {.limits = {.depth = 1}}).best[0].moves[0]));
    EXPECT_GT(position->Payoff(), 500) << layout;
  }
}

// Pacman is in a dead end, and the ghost cannot turn round.
TEST(Pacman, TheForagerFearsOnlyAGhostThatCanCornerHim) {
  const auto value = [](const std::string& heading) {
    const auto [game, state] = test::Must(Pacman::Open(
        {"%%%%%%%%%%%%%%%/%.P           %/%%%%%%%%%%%%%%%;ghost=5,1," + heading + ",0,9,1", {}}));
    return ForagerEvaluator(game)(state);
  };
  EXPECT_LT(value("West") + 50, value("East"));
}

TEST(Pacman, NamesTheRuleThatIsBroken) {
  EXPECT_THAT(Refusal("burow"), HasSubstr("did you mean 'burrow'"));
  EXPECT_THAT(Refusal("%%%%%/%P.%/%%%%%"), HasSubstr("row 2 has 4 cells"));
  EXPECT_THAT(Refusal("%%%%/%P. /%%%%"), HasSubstr("row 2"));
  EXPECT_THAT(Refusal("%%%%/%..%/%%%%"), HasSubstr("one Pacman"));
  EXPECT_THAT(Refusal("%%%%/%P %/%%%%"), HasSubstr("some food"));
  EXPECT_THAT(Refusal("%%%%/%P.%/%%%%;turn=1"), HasSubstr("no ghost 1"));
  EXPECT_THAT(Refusal("%%%%/%P.%/%%%%;ghost=2.5,1,East,3,2,1"), HasSubstr("open cell"));
  EXPECT_THAT(Refusal(std::string(200, '%')), HasSubstr("at most 128"));
  EXPECT_THAT(Refusal("%%%%%%%%%%%%%/%P.GGGGGGGGG%/%%%%%%%%%%%%%"), HasSubstr("at most 8 ghosts"));
  const std::string corridor = "%%%%%%%%/%P.  G %/%%%%%%%%";
  EXPECT_THAT(Refusal(corridor, {"West"}), HasSubstr("a wall"));
  EXPECT_THAT(Refusal(corridor, {"Stop", "Stop"}), HasSubstr("never stops"));
  EXPECT_THAT(Refusal(corridor, {"Stop", "West", "Stop", "East"}), HasSubstr("dead end"));
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Pacman, Conformance, Subject);

}  // namespace lyceum::games
