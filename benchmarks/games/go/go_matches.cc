// Usage: go_matches levels PAIRS [FIRST_LEVEL] | alone PAIRS | guided PAIRS NODES
// On 9x9: the ladder of levels; the network at depth 1 against random moves that fill no eye; and
// the search with the network against the search without it.
#include "benchmarks/games/levels.h"
#include "services/games/registry.h"

int main(int argc, char** argv) try {
  namespace games = lyceum::games;
  const std::string what = argc > 2 ? argv[1] : "";
  if (what != "levels" && what != "alone" && (what != "guided" || argc < 4))
    throw std::invalid_argument(
        "usage: go_matches levels PAIRS [FIRST_LEVEL] | alone PAIRS | guided PAIRS NODES");
  const games::GameEntry game = games::GoEntry();
  const games::PositionPtr start = lyceum::test::Must(game.open({"", {}}));
  const int pairs = std::stoi(argv[2]);
  if (what == "levels") {
    PrintLevelLadder(game, *start, pairs, argc > 3 ? std::stoi(argv[3]) : 2);
    return 0;
  }
  std::array<games::Contestant, 2> sides = {
      {{{{"alphabeta", "network", {.depth = 1}}}}, {{.level = 1}}}};
  if (what == "guided") {
    const games::SearchLimits limits{.nodes = std::stoull(argv[3])};
    sides = {{{{{"mcts", "network", limits}}}, {{{"mcts", "area", limits}}}}};
  }
  lyceum::Context context;
  const games::MatchResult result =
      lyceum::test::Must(PlayMatch(game, *start, sides, pairs, 1, context));
  fmt::print("+{} -{}, {:.1f}% ({:.1f} to {:.1f}) in {:.0f} s\n", result.wins, result.losses,
             100 * result.score, 100 * result.lowest, 100 * result.highest, context.CpuSeconds());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
