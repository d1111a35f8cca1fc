#include <gmock/gmock.h>

#include "services/games/connect4/connect4.h"
#include "services/games/connect4/follow_up.h"
#include "tests/services/games/connect4/model.h"

namespace lyceum::games::connect4 {
namespace {

Connect4::State StateAt(std::string_view moves) {
  Connect4::State state;
  for (const char& column : moves)
    state = Connect4::After(state, *Connect4::ParseMove(state, {&column, 1}));
  return state;
}

std::optional<double> Solved(std::string_view moves, SolveOptions options = {},
                             Context::Options limits = {}) {
  Context context(std::move(limits));
  return Connect4::Solver(options, context).Score({}, StateAt(moves));
}

TEST(Connect4Solver, AgreesWithAPlainModelNearTheEnd) {
  Random random(1);
  Context context;
  Connect4::Solver solver({}, context);
  for (int i = 0; i < 150; ++i) {
    const Model model = Model::Undecided(31 + i % 11, random);
    std::map<std::string, int> known;
    ASSERT_EQ(solver.Score({}, StateAt(model.moves())), model.Score(known)) << model.moves();
  }
}

// Alpha-beta over the rules alone, with none of the solver's knowledge.
bool PlainlyReaches(const Connect4::State& state, int target) {
  if (Connect4::IsOver(state)) return target <= 0;
  if (state.stones.CanWinAtOnce()) return target <= 22 - (state.count / 2 + 1);
  Connect4::Moves moves;
  Connect4::LegalMoves(state, moves);
  return std::ranges::any_of(moves, [&](Connect4::Move move) {
    return !PlainlyReaches(Connect4::After(state, move), 1 - target);
  });
}

TEST(Connect4Solver, WhatFollowingUpPromisesIsTrue) {
  Random random(2);
  std::array<int, 2> wins_by_player{};
  for (int i = 0; i < 400; ++i) {
    const Model model = Model::Undecided(25 + i % 6, random);
    const Connect4::State state = StateAt(model.moves());
    const Node node = Node::At(state.stones);
    int promised = 10;
    while (promised >= 0 && FollowUpScores(state.stones.other(), state.stones.taken,
                                           node.other_threats, node.count, promised) == 0) {
      --promised;
    }
    if (promised < 0) continue;
    ASSERT_FALSE(PlainlyReaches(state, 1 - promised)) << model.moves();
    wins_by_player[i % 2] += promised > 0 ? 1 : 0;
  }
  EXPECT_THAT(wins_by_player, testing::Each(testing::Gt(5)));
}

TEST(Connect4Solver, ThreadsAndMemoryDoNotChangeAScore) {
  Random random(3);
  Context roomy;
  Context cramped({.memory_bytes = 1, .threads = 3});
  Connect4::Solver alone({}, roomy);
  Connect4::Solver together({}, cramped);
  for (int i = 0; i < 20; ++i) {
    const Connect4::State state = StateAt(Model::Undecided(12 + i % 4, random).moves());
    ASSERT_EQ(together.Score({}, state), alone.Score({}, state)) << Connect4::PositionText(state);
  }
}

TEST(Connect4Solver, EveryWidthOfVectorGivesTheSameChildren) {
  Random random(4);
  const BoundsTable table;
  for (int i = 0; i < 200; ++i) {
    const Node node = Node::At(StateAt(Model::Undecided(i % 30, random).moves()).stones);
    if (node.moves == 0) continue;
    const auto expanded = [&](Expander expand) {
      Children children{};
      const Finding finding = expand(node, i % 7 - 2, table, children);
      return std::tuple(finding, children.threats, children.replies, children.priorities);
    };
    for (const Expander expand : UsableExpanders())
      ASSERT_EQ(expanded(expand), expanded(UsableExpanders()[0]));
  }
}

TEST(Connect4Solver, ScoresFinishedGamesAndWinsAtOnce) {
  EXPECT_EQ(Solved("121212"), 18);
  EXPECT_EQ(Solved("1212121"), -18);
  EXPECT_EQ(Solved("12121232"), -18);
  Random random(5);
  EXPECT_EQ(Solved(Model::Undecided(42, random).moves()), 0);
}

TEST(Connect4Solver, GivesNoScoreWhenTimeIsUp) {
  for (const uint32_t threads : {1U, 2U}) {
    EXPECT_EQ(Solved("1", {.use_book = false}, {.cpu_seconds = 0.01, .threads = threads}),
              std::nullopt);
  }
}

// The values of the first moves are well known.
TEST(Connect4Book, HasThePublishedScoresOfTheOpening) {
  EXPECT_EQ(Solved(""), 1);
  std::vector<std::optional<double>> scores;
  for (const char* move : {"1", "2", "3", "4", "5", "6", "7"}) scores.push_back(Solved(move));
  EXPECT_THAT(scores, testing::ElementsAre(2, 1, 0, -1, 0, 1, 2));
  EXPECT_EQ(Solved("4455"), 18);
}

TEST(Connect4Table, KeepsItsEntriesAsItGrowsAndInventsNone) {
  BoundsTable table;
  const std::vector<Stones> positions = OpeningPositions(4);
  const auto hash = [&](size_t i) { return BoundsTable::HashOf(positions[i].Key()); };
  const auto score = [](size_t i) { return static_cast<int>(i % 37) - 18; };
  for (size_t i = 0; i < 100; ++i) table.Store(hash(i), {score(i), score(i) + 1}, 1000 - 9 * i);
  do {
    for (size_t i = 0; i < positions.size(); ++i) {
      const BoundsTable::Bounds bounds = table.Find(hash(i));
      ASSERT_EQ(bounds.lowest, i < 100 ? score(i) : -BoundsTable::kBeyondScores);
      ASSERT_EQ(bounds.highest, i < 100 ? score(i) + 1 : BoundsTable::kBeyondScores);
    }
  } while (table.Grow(3 << 20));
  EXPECT_EQ(table.capacity() * sizeof(uint64_t), 2 << 20);
}

}  // namespace
}  // namespace lyceum::games::connect4
