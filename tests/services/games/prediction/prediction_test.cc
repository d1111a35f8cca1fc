#include <gmock/gmock.h>

#include "services/games/prediction/thrower.h"
#include "tests/support/scratch.h"

namespace lyceum::games::prediction {
namespace {

using testing::HasSubstr;

const ThrowGame& Rps() {
  static const ThrowGame game = test::Must(ThrowGame::Named("rps"));
  return game;
}

const ThrowGame& Pennies() {
  static const ThrowGame game = test::Must(ThrowGame::Named("pennies"));
  return game;
}

Thrower After(const ThrowGame& game, const std::string& throws) {
  Thrower thrower(game, kAuto, 1);
  for (const Throw next : test::Must(game.Parse(throws))) thrower.Add(thrower.choice().play, next);
  return thrower;
}

// Net wins a round. The opponent sees the predictor's earlier throws.
double NetAgainst(const ThrowGame& game,
                  const std::function<Throw(const std::vector<Throw>&)>& opponent) {
  constexpr int kRounds = 600;
  Thrower thrower(game, kAuto, 1);
  std::vector<Throw> own;
  double net = 0;
  for (int round = 0; round < kRounds; ++round) {
    const Throw theirs = opponent(own);
    net += game.Payoff(own.emplace_back(thrower.choice().play), theirs);
    thrower.Add(own.back(), theirs);
  }
  return net / kRounds;
}

TEST(NGrams, HeadsTailsTailsFollowedFourTimesByTailsAndTwiceByHeads) {
  const Thrower thrower = After(Pennies(), "HTTT HTTT HTTH HTTT HTTH HTTT HTT");
  EXPECT_EQ(thrower.standings()[3].guess, 1);
  EXPECT_DOUBLE_EQ(thrower.standings()[3].confidence, 4.0 / 6);
}

TEST(NGrams, ARecordCountsOnlyTheRoundsWithAGuess) {
  const Thrower thrower = After(Rps(), "RPRPRS");
  EXPECT_EQ(thrower.standings()[1].guesses,
            3);  // After the second R, the second P and the third R.
  EXPECT_EQ(thrower.standings()[1].hits, 2);
  EXPECT_EQ(thrower.standings()[1].guess, std::nullopt);
  EXPECT_DOUBLE_EQ(thrower.standings()[kMix].confidence, 0.5);
}

TEST(NGrams, TheMixWeighsEachByItsConfidence) {
  // The 1-gram has H at 3/4, the 2-gram has each at 1/2, and the others have nothing.
  EXPECT_DOUBLE_EQ(After(Pennies(), "HHTH").standings()[kMix].confidence,
                   (0.75 * 0.75 + 0.5 * 0.5) / 1.25);
}

TEST(SuffixMatcher, AgreesWithTryingEverySuffix) {
  Random random(1);
  for (const size_t kinds : {1, 2, 3, 16}) {
    SuffixMatcher matcher;
    std::string text;
    while (text.size() < 300) {
      text += static_cast<char>(random.Below(kinds));
      matcher.Add(text.back());
      size_t start = 1;
      while (start < text.size() && text.find(text.substr(start)) == start) ++start;
      const size_t length = text.size() - start;
      ASSERT_EQ(matcher.Longest().length, length);
      ASSERT_EQ(matcher.Longest().end, text.find(text.substr(start)) + length);
    }
  }
}

TEST(Thrower, ItBeatsCyclesAndReactions) {
  const std::vector<Throw> cycle = test::Must(Rps().Parse("RRPSSSPRSPPRS"));
  EXPECT_GT(NetAgainst(Rps(), [&](const auto& own) { return cycle[own.size() % cycle.size()]; }),
            0.85);
  EXPECT_GT(
      NetAgainst(Rps(), [](const auto& own) { return own.empty() ? 0 : (own.back() + 1) % 3; }),
      0.7);
  EXPECT_GT(NetAgainst(Pennies(), [](const auto& own) { return own.empty() ? 0 : 1 - own.back(); }),
            0.7);
}

TEST(Thrower, ItSecondGuessesAnOpponentWhoKnowsItsUsualPredictor) {
  Thrower model(Rps(), kHabits, 1);
  Throw last = 0;
  const auto knowing = [&](const std::vector<Throw>& own) {
    if (!own.empty()) model.Add(own.back(), last);
    return last = (model.choice().play + 1) % 3;
  };
  EXPECT_GT(NetAgainst(Rps(), knowing), 0.8);
}

TEST(Thrower, OnTheGridItGuessesOnlyAdjacentCellsIfAsked) {
  const ThrowGame grid = test::Must(ThrowGame::Named("grid", true));
  const Thrower thrower = After(grid, "d4 d3 d4 d3 c3 b3 a3 a2 a1");
  for (const Thrower::Standing& standing : thrower.standings()) {
    if (standing.guess) {
      EXPECT_THAT(grid.Spell({&*standing.guess, 1}), testing::AnyOf("A2", "B1"));
    }
  }
  const std::vector<Throw> loop = test::Must(grid.Parse("A1 B1 C1 C2 B2 B1 B2 A2"));
  EXPECT_GT(NetAgainst(grid, [&](const auto& own) { return loop[own.size() % loop.size()]; }),
            0.85);
  EXPECT_THAT(MessageOf(grid.Parse("A1B2").status()), HasSubstr("throw 2: B2 is not next to A1"));
}

TEST(ThrowGame, ThrowsMayBeWrittenLooselyButNotWrongly) {
  EXPECT_EQ(Rps().Spell(test::Must(Rps().Parse(" r-P, s\r"))), "RPS");
  EXPECT_THAT(MessageOf(Rps().Parse("RPX").status()), HasSubstr("throw 3: expected one of R P S"));
  EXPECT_FALSE(Rps().Parse(std::string(kLongestMatch + 1, 'R')).ok());
}

}  // namespace
}  // namespace lyceum::games::prediction
