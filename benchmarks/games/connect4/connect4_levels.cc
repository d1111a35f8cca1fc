// Plays each level against the one below.
#include "benchmarks/games/levels.h"
#include "services/games/registry.h"

int main(int argc, char** argv) try {
  using lyceum::test::Must;
  const lyceum::games::GameEntry game = lyceum::games::Connect4Entry();
  const auto defaults = Must(lyceum::OptionValues::Parse(game.description, {}));
  PrintLevelLadder(game, *Must(game.open({"", defaults})), argc > 1 ? std::stoi(argv[1]) : 200,
                   argc > 2 ? std::stoi(argv[2]) : 2);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\nusage: connect4_levels [PAIRS [FIRST_LEVEL]]\n", error.what());
  return 2;
}
