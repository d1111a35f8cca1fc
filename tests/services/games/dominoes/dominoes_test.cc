#include "services/games/dominoes/dominoes.h"

#include "services/games/dominoes/beliefs.h"
#include "services/games/dominoes/networks.h"
#include "services/inference/formats/reader.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {

constexpr const char* kDealt =
    "6-6 6-4 5-5 3-1 2-2 1-0 0-0 / 6-5 6-3 5-2 4-4 4-1 3-0 2-0 / 6-2 5-4 5-3 4-2 3-3 2-1 1-1 / "
    "6-1 6-0 5-1 5-0 4-3 4-0 3-2";
constexpr const char* kView = "6-4 5-5 3-1 2-2 1-0 0-0 / ? / ? / ?; south: 6-6 6-3 pass 3-2";

struct DominoesSubject {
  using Rules = Dominoes;
  static GameEntry Entry() { return DominoesEntry(); }
  static std::vector<Start> Starts() {
    return {{"", {{"target", "30"}}}, {kView, {{"target", "1"}}}};
  }
  static constexpr int kDepth = 4;
};
INSTANTIATE_TYPED_TEST_SUITE_P(Dominoes, Conformance, DominoesSubject);

namespace dominoes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string Refusal(const std::string& position, const std::vector<std::string>& moves = {}) {
  return MessageOf(TryOpen(DominoesEntry(), {position}, moves).status());
}

Dominoes::State StateOf(const std::string& position) {
  return test::Must(Dominoes::Open({position, {}})).state;
}

TEST(DominoesRules, ARefusalNamesTheRule) {
  EXPECT_THAT(Refusal(kDealt, {"5-5"}), HasSubstr("the double six opens"));
  EXPECT_THAT(Refusal(kDealt, {"6-6", "pass"}), HasSubstr("east has a tile that fits"));
  EXPECT_THAT(Refusal(kDealt, {"6-6", "5-2"}), HasSubstr("fits neither end"));
  EXPECT_THAT(Refusal(kDealt, {"6-6", "6-2"}), HasSubstr("east does not hold it"));
  EXPECT_THAT(Refusal(kView, {"2-2", "2-5", "6-2"}), HasSubstr("north cannot hold it"));
  EXPECT_THAT(Refusal("6-4 / ? / ? / ?; south: 6-6"), HasSubstr("south has 6 tiles left, not 1"));
  EXPECT_THAT(Refusal("? / 6-1 ? / ? / ?; south: 6-6 pass"), HasSubstr("east passed"));
  EXPECT_THAT(Refusal("0-0 1-0 1-1 2-0 2-1 2-2 / ? / ? / ?; south: 6-6 pass pass pass"),
              HasSubstr("no deal"));
  EXPECT_EQ(Refusal("[6|4],55,1-3,22,01,00/?/?/?; South: 66, 36, PASS, 23"), "");
}

TEST(DominoesRules, ATileThatFitsBothEndsIsTwoMoves) {
  const PositionPtr position =
      Open(DominoesEntry(), {kDealt},
           {"6-6", "6-5", "5-4", "4-3", "3-1", "1-4", "4-2", "2-3", "6-4", "4-4", "3-5", "5-0"});
  EXPECT_THAT(position->Draw(0).text, HasSubstr("[4-4] [4-6] [6-6] [6-5] [5-4] [4-3]"));
  EXPECT_THAT(
      Open(DominoesEntry(), {"6-3 5-5 3-1 2-2 1-0 0-0 4-4/?/?/?; north: 6-2 2-3"})->LegalMoves(),
      testing::IsSupersetOf(
          {testing::Field(&LegalMove::text, "6-3"), testing::Field(&LegalMove::text, "3-6")}));
}

TEST(DominoesRules, GoingOutScoresTheOpponentsPipsAndABlockGoesToTheLighterTeam) {
  const auto tile = [](uint8_t high, uint8_t low) { return Only(TileOf({high, low})); };
  Hand hand{.held = {0, tile(1, 0), tile(6, 5), tile(2, 2)}, .unknown = {}, .mover = 1};
  EXPECT_THAT(hand.Points(), ElementsAre(5, 0));
  hand.held[0] = tile(0, 0);
  EXPECT_THAT(hand.Points(), ElementsAre(0, 11));
  hand.held[3] = tile(6, 4);
  EXPECT_THAT(hand.Points(), ElementsAre(0, 0));
}

TEST(DominoesRules, ABlockedHandIsScoredAndTheLeadMovesOn) {
  // Both ends are sixes, and all seven are out. South and north have 49 pips, and the others 41.
  const std::string hands =
      "5-5 5-3 5-2 5-1 / 4-4 4-2 4-1 4-0 / 5-0 4-3 3-1 1-1 0-0 / 3-3 2-2 2-1 3-0 2-0; "
      "south: 6-6 6-5 5-4 4-6 6-3 3-2 2-6 6-1 1-0 0-6";
  const PositionPtr position = Open(DominoesEntry(), {"10:20; " + hands}, {"deal"});
  EXPECT_EQ(position->Text(std::nullopt), "10:69; ? / ? / ? / ?; deal east");
  EXPECT_EQ(Open(DominoesEntry(), {"99:51; " + hands})->Payoff(), -1);
}

TEST(DominoesCounting, TheDealsAreThoseOfTheMultinomial) {
  const Hand hand = StateOf("6-6 6-4 5-5 3-1 2-2 1-0 0-0 / ? / ? / ?").hand;
  EXPECT_EQ(Deals(hand).total(), 399'072'960);  // 21! / 7!^3
  // Five sixes are unseen: C(16, 7) / C(21, 7).
  EXPECT_NEAR(Deals(hand).ChanceOfNone(1, kSuits[6]), 11'440.0 / 116'280, 1e-12);
}

TEST(DominoesCounting, HoldingsAndSamplesFollowThePasses) {
  // North lacks the 4 unseen sixes and 4 threes, so has 7 of the other 11 tiles.
  const Hand hand = StateOf(kView).hand;
  const Deals deals(hand);
  EXPECT_EQ(deals.total(), 330.0 * 924);  // C(11, 7) * C(12, 6)
  const Tile tile = TileOf({4, 4});
  EXPECT_NEAR(deals.Holdings()[2][tile], 7.0 / 11, 1e-12);
  EXPECT_NEAR(deals.Holdings()[1][TileOf({6, 5})], 0.5, 1e-12);
  Random random(1);
  int held = 0;
  for (int i = 0; i < 3000; ++i) {
    const Hand sample = deals.Sample(random);
    ASSERT_EQ(sample.held[2] & (kSuits[6] | kSuits[3]), 0);
    ASSERT_EQ(std::popcount(sample.held[2]), 7);
    held += sample.held[2] >> tile & 1;
  }
  EXPECT_NEAR(held / 3000.0, 7.0 / 11, 0.03);
}

TEST(DominoesNetworks, TheShippedOnesHaveTheVariablesThatTheCodeObserves) {
  for (int number = 0; number < kNumbers; ++number) {
    Context context;
    const std::string path =
        LYCEUM_SOURCE_DIR "/services/games/dominoes/networks/" + std::to_string(number) + ".bif";
    const inference::Network shipped =
        test::Must(inference::ReadNetwork({"", test::Contents(path)}, context));
    const inference::Network blank = BlankNetwork(number);
    ASSERT_EQ(shipped.size(), blank.size());
    for (const inference::VariableId id : blank.ids()) {
      EXPECT_EQ(shipped.variables[id].name, blank.variables[id].name);
      EXPECT_EQ(shipped.variables[id].states, blank.variables[id].states);
      EXPECT_GT(std::ranges::min(shipped.tables[id].values), 0);
    }
  }
}

TEST(DominoesNetworks, WhoeverLeadsADoubleLikelyHoldsMoreOfItsNumber) {
  const Dominoes::State view = StateOf("? / 6-6 6-4 5-5 3-1 2-0 1-0 0-0 / ? / ?; south: 2-2");
  const double by_counting = Deals(view.hand).ChanceOfNone(0, kSuits[2]);
  EXPECT_LT(BelievedDeals(view, 1).ChanceOfNone(0, kSuits[2]), 0.8 * by_counting);
  EXPECT_EQ(BelievedDeals(StateOf(kView), 0).ChanceOfNone(2, kSuits[6]), 1);
}

TEST(DominoesSearch, TheMoveCannotDependOnTheHiddenHands) {
  const Dominoes::State view = StateOf(kView);
  const auto rated = [](const std::string& position, const std::string& algorithm) {
    const SearchSettings settings{.algorithm = algorithm,
                                  .limits = {.nodes = 8000, .moves_wanted = 9, .seed = 7}};
    std::vector<std::pair<std::string, double>> moves;
    for (const auto& each : Searched(*Open(DominoesEntry(), {position}), settings).best)
      moves.emplace_back(each.moves.front(), each.value);
    return moves;
  };
  Random random(1);
  for (const AlgorithmEntry& entry : Algorithms()) {
    const std::string algorithm(entry.description.name);
    const auto expected = rated(kView, algorithm);
    EXPECT_NE(expected.front().second, expected.back().second);
    for (int deal = 0; deal < 4; ++deal) {
      Dominoes::State truth = view;
      truth.hand = Deals(view.hand).Sample(random);
      EXPECT_EQ(rated(Dominoes::PositionText(truth), algorithm), expected) << algorithm;
    }
  }
}

}  // namespace
}  // namespace dominoes
}  // namespace lyceum::games
