// Usage: pacman_wins LAYOUT GHOST_KIND GAMES BUDGET [FIRST_SEED]
// Plays whole games with the default search. BUDGET is for one move: a time like 20ms, or nodes.
#include <fmt/core.h>

#include "benchmarks/games/pacman/layouts.h"
#include "services/games/player.h"

namespace lyceum::games {
namespace {

constexpr int kLongestGame = 2000;  // In Pacman's moves. It then counts as unfinished.

struct Tally {
  int wins = 0;
  int unfinished = 0;
  double score = 0;
  double moves = 0;
};

void PlayGame(Position& position, const std::string& budget, uint64_t seed, Tally& tally) {
  Random luck(seed);
  for (int moves = 0; !position.Payoff() && moves < kLongestGame;) {
    if (position.IsAutomatic()) {
      test::Must(position.Play(DrawMove(position, luck)));
      continue;
    }
    SearchLimits limits{.nodes = std::stoull(budget)};
    if (budget.ends_with("ms"))
      limits = {.deadline = Clock::now() + Seconds(std::stod(budget) / 1000)};
    if (position.ToMove() == 0) {
      ++moves;
      ++tally.moves;
    }
    Context context;
    const Analysis analysis = test::Must(position.Search({.limits = limits}, context, {}));
    test::Must(position.Play(analysis.best[0].moves[0]));
  }
  tally.unfinished += position.Payoff() ? 0 : 1;
  tally.wins += position.Payoff() && !position.Text(std::nullopt).ends_with("caught") ? 1 : 0;
  tally.score += position.Payoff().value_or(0);
}

}  // namespace
}  // namespace lyceum::games

int main(int argc, char** argv) try {
  if (argc < 5)
    throw std::invalid_argument("usage: pacman_wins LAYOUT GHOST_KIND GAMES BUDGET [FIRST_SEED]");
  const auto start = lyceum::games::OpenLayout(argv[1], {{"ghost-kind", argv[2]}});
  const int games = std::stoi(argv[3]);
  const uint64_t first_seed = argc > 5 ? std::stoull(argv[5]) : 1;
  lyceum::games::Tally tally;
  for (int game = 0; game < games; ++game)
    PlayGame(*start->Clone(), argv[4], first_seed + game, tally);
  fmt::print("{} of {} won, {} unfinished; mean score {:.0f} in {:.0f} moves\n", tally.wins, games,
             tally.unfinished, tally.score / games, tally.moves / games);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
