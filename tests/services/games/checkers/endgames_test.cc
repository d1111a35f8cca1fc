#include <gmock/gmock.h>

#include "services/core/background.h"
#include "services/games/checkers/checkers.h"
#include "services/games/checkers/evaluator.h"
#include "services/games/player.h"
#include "services/games/registry.h"
#include "services/games/search/duel_search.h"
#include "tests/support/scratch.h"

namespace lyceum::games::checkers {
namespace {

constexpr int kFewPieces = 3;

Endgames Present(std::optional<Endgames> endgames) {
  if (!endgames) throw std::runtime_error("no databases");
  return *std::move(endgames);
}

// The result under the full rules, if it comes within so many plies, and otherwise zero.
int PlainResult(const State& state, int plies) {
  if (!CanMove(state)) return -1;
  if (plies == 0 || state.quiet_plies == kQuietPliesForDraw) return 0;
  Moves moves;
  AddMoves(state, moves);
  int best = -1;
  for (size_t i = 0; i < moves.size() && best < 1; ++i)
    best = std::max(best, -PlainResult(After(state, moves[i]), plies - 1));
  return best;
}

// A piece is one of 28 men or 32 kings. Of the 3,600 pairs, 112 would share a square.
TEST(Endgames, NumberEveryPositionOnce) {
  size_t positions = 0;
  for (size_t index = 0; index < IndexCount(kFewPieces); ++index) {
    const std::optional<State> state = StateAt(index);
    if (!state) continue;
    ++positions;
    ASSERT_EQ(IndexOf(*state), index);
  }
  EXPECT_EQ(positions, 3488 + 196'032);
}

TEST(Endgames, AgreeWithMinimaxAtAnyCountOfQuietMoves) {
  constexpr int kHorizon = 7;
  Context context;
  const Endgames endgames = Present(Endgames::Build(kFewPieces, context));
  Random random(1);
  int too_late = 0;
  for (int round = 0; round < 1500; ++round) {
    std::optional<State> state = StateAt(random.Below(IndexCount(kFewPieces)));
    if (!state) continue;
    state->quiet_plies = round % 2 == 0 ? 0 : 79 - static_cast<int>(random.Below(4));
    const std::optional<Verdict> known = endgames.Probe(*state);
    too_late += known ? 0 : 1;
    const Verdict verdict = known.value_or(Verdict{});
    const int plain = PlainResult(*state, kHorizon);
    const bool must_be_seen = state->quiet_plies == 0 && verdict.plies <= kHorizon;
    if (plain == 0 && !must_be_seen) continue;
    ASSERT_EQ(verdict.result, plain) << WriteFen(*state);
    if (must_be_seen && verdict.plies > 0) {
      ASSERT_EQ(PlainResult(*state, verdict.plies - 1), 0) << WriteFen(*state);
    }
  }
  EXPECT_GT(too_late, 0);
}

// A type of its own, lest this unoptimized copy of the search replace the library's.
struct LocalEvaluator : Evaluator {
  using Evaluator::Evaluator;
};

TEST(Endgames, ConfirmWhatTheSelectiveSearchProvesWithoutThem) {
  Context context;
  const Endgames endgames = Present(Endgames::Build(kFewPieces, context));
  const OptionValues options = test::Must(OptionValues::Parse(Checkers::Describe(), {}));
  const Checkers game = test::Must(Checkers::Open({"", options})).game;
  Random random(2);
  int proofs = 0;
  for (int round = 0; round < 300; ++round) {
    std::optional<State> state = StateAt(random.Below(IndexCount(kFewPieces)));
    if (!state || !CanMove(*state)) continue;
    state->quiet_plies = 79 - static_cast<int>(random.Below(8));
    Path<Checkers> path;
    path.Push(game, *state);
    const auto found =
        DuelSearch<Checkers, LocalEvaluator>({game, *state, path}, {.nodes = 4000}, context)
            .Run({});
    if (!found.is_exact) continue;
    ++proofs;
    ASSERT_EQ(found.best[0].value, endgames.Probe(*state).value_or(Verdict{}).result)
        << WriteFen(*state) << " after " << state->quiet_plies;
  }
  EXPECT_GT(proofs, 30);
}

TEST(Endgames, ASoundCacheIsReadAndAnyOtherIsHarmless) {
  const test::Scratch scratch;
  const std::filesystem::path file = scratch.path() / "new" / "endgames";
  Context context;
  Context stopped({.deadline = Clock::now()});
  EXPECT_FALSE(LoadOrBuild(file, kFewPieces, stopped));
  EXPECT_FALSE(std::filesystem::exists(file));
  const std::string sound(Present(LoadOrBuild(file, kFewPieces, context)).bytes());
  EXPECT_TRUE(Present(LoadOrBuild(file, kFewPieces, stopped)).bytes() == sound);

  std::string flipped = sound;
  flipped[5000] ^= 1;
  std::string newer = sound;
  newer.replace(newer.rfind("format 1"), 8, "format 2");
  for (const std::string& damaged : {flipped, newer, sound.substr(1), sound + " ", std::string()}) {
    const std::string path = scratch.Write("damaged", damaged);
    EXPECT_TRUE(Present(LoadOrBuild(path, kFewPieces, context)).bytes() == sound);
    EXPECT_TRUE(test::Contents(path) == sound);
  }
  EXPECT_TRUE(Present(LoadOrBuild(file / "below a file", kFewPieces, context)).bytes() == sound);
}

PositionPtr At(std::string_view fen, bool may_use_tables) {
  const OptionValues options = test::Must(OptionValues::Parse(Checkers::Describe(), {}));
  return test::Must(CheckersEntry().open({fen, options, may_use_tables}));
}

Variation<std::string> Best(const Position& position) {
  Context context;
  return test::Must(position.Search({.limits = {.nodes = 300}}, context, {})).best.front();
}

// One test, since a process builds the full databases once. The results are those of the books:
// First Position wins, two kings beat one, and one king in the double corner draws against one.
TEST(Endgames, SolveAndWinTheClassicEndingsButOnlyWhereAllowed) {
  const test::Scratch cache;
  setenv("LYCEUM_CACHE_DIR", cache.path().c_str(), 1);
  constexpr std::string_view kFirstPosition = "W:WK19,K23:B12,K28";
  const Variation<std::string> without = Best(*At(kFirstPosition, false));
  {
    const BackgroundWork cancelled_at_once;
    EXPECT_EQ(Best(*At(kFirstPosition, true)).plies_to_end, std::nullopt);
  }
  Context context;
  ExactSolver solver({}, context);
  const auto score = [&](std::string_view fen) {
    return test::Must(solver.Solve(*At(fen, false))).value_or(ExactValue{9, 9}).score;
  };
  EXPECT_EQ(score(kFirstPosition), 1);
  EXPECT_EQ(score("W:WK32:BK1,K5"), -1);
  EXPECT_EQ(score("W:WK32:BK1"), 0);
  EXPECT_EQ(score("B:W3:BK18"), 1);
  EXPECT_FALSE(std::filesystem::is_empty(cache.path()));
  EXPECT_EQ(Best(*At(kFirstPosition, false)).value, without.value);

  const PositionPtr game = At(kFirstPosition, true);
  for (int left = Best(*game).plies_to_end.value_or(0); left > 0; --left) {
    ASSERT_EQ(Best(*game).plies_to_end, left);
    test::Must(game->Play(Best(*game).moves.front()));
  }
  EXPECT_EQ(game->Payoff(), -1);
}

}  // namespace
}  // namespace lyceum::games::checkers
