#include "services/games/checkers/learner.h"

#include "services/games/match.h"
#include "services/games/training/training.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games::checkers {
namespace {

using test::Must;

learning::Levels LevelsOf(size_t encoding, std::string_view fen) {
  const auto [game, state] = Must(Checkers::Open({fen, {}}));
  learning::Levels levels{};
  CheckersLearner::Encode(encoding, game, state, levels);
  return levels;
}

TEST(CheckersLearner, TheClassicEncodingHas154InputsAsTheMoverSeesTheBoard) {
  const Encoding classic = CheckersLearner::Encodings().at(1);
  EXPECT_EQ(classic.description.name, "classic");
  EXPECT_EQ(InputCount(classic.features), 154);
  learning::Levels expected{};
  expected[33 - 30 - 1] = 1;  // White's squares count from the other end.
  expected[33 - 7 - 1] = 3;
  expected[33 - 18 - 1] = 1;
  expected[33 - 1 - 1] = 2;
  expected[33 - 23 - 1] = 4;
  expected[32] = 1;                 // Its lead.
  expected[34] = expected[35] = 2;  // The other began, and it is White's turn.
  EXPECT_EQ(LevelsOf(1, "W:WK7,18,30:B1,K23"), expected);
}

TEST(CheckersLearner, TheDefaultEncodingFavoursNeitherColour) {
  EXPECT_EQ(LevelsOf(0, "B:W13,18,K7,30:B1,9,K23,28,11"),
            LevelsOf(0, "W:B20,15,K26,3:W32,24,K10,5,22"));
}

TEST(CheckersLearner, ThreeMenEqualTwoKingsWhenAGameIsCutOff) {
  for (const auto& [fen, payoff] :
       {std::pair("B:WK20,K21:B1,2,3", 0), {"W:WK20,K21:B1,2,3,4", 1}, {"B:WK20:B1", -1}}) {
    const auto [game, state] = Must(Checkers::Open({fen, {}}));
    EXPECT_EQ(CheckersLearner::Judge(game, state), payoff) << fen;
  }
}

double LowestScore(const PlayerSettings& first, const PlayerSettings& second) {
  Context context;
  const GameEntry game = CheckersEntry();
  return Must(PlayMatch(game, *Open(game, {}), {{{first}, {second}}}, 25, 1, context)).lowest;
}

TEST(CheckersLearner, TheShippedNetworkBeatsTheHandWrittenEvaluatorAtEqualDepth) {
  EXPECT_GT(LowestScore(CheckersLearner::CurvePlayer(), CheckersLearner::CurveOpponent()), 0.6);
  EXPECT_LT(CheckersLearner::Shipped().size(), 2'000'000);
}

// The file was made by: lyceum game train checkers --encoding classic --games 3000 --set layers=8
//   --set look-ahead=1 --set rate=0.02 --set curve-points=2
TEST(CheckersLearner, AModelOfFormat1StillOpensPlaysAndResumes) {
  const Model model = Must(LoadModel(
      {"", test::Contents(LYCEUM_SOURCE_DIR "/tests/services/games/checkers/format1.model")}));
  EXPECT_EQ(std::tie(model.game, model.encoding), std::tuple("checkers", "classic"));
  EXPECT_EQ(model.options.at("rate"), "0.02");
  EXPECT_EQ(model.seed, 1);
  ASSERT_EQ(model.curve.size(), 2);
  EXPECT_EQ(model.curve[0].games, 1500);
  const GameEntry game = CheckersEntry();
  const auto compiled = std::make_shared<CompiledModel>(Must(Compile(model, *game.training)));
  EXPECT_GT(LowestScore({{.limits = {.depth = 1}, .model = compiled}}, {.level = 1}), 0.75);
  Context context;
  const OptionValues none;
  const TrainingRequest more{
      .start = {"", none}, .options = {{"games", "3001"}, {"curve-points", "0"}}, .resumed = model};
  EXPECT_EQ(Must(Train(game, more, context)).games, 3001);
}

}  // namespace
}  // namespace lyceum::games::checkers
