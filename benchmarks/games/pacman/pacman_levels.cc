// Usage: pacman_levels PAIRS [FIRST_LEVEL]
#include "benchmarks/games/levels.h"
#include "services/games/registry.h"

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: pacman_levels PAIRS [FIRST_LEVEL]");
  const lyceum::games::GameEntry game = lyceum::games::PacmanEntry();
  PrintLevelLadder(game, *lyceum::test::Must(game.open({"", {}})), std::stoi(argv[1]),
                   argc > 2 ? std::stoi(argv[2]) : 2);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
