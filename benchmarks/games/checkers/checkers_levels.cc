// Plays each level against the one below: checkers_levels [PAIRS [FIRST_LEVEL]]
#include "benchmarks/games/checkers/open.h"
#include "benchmarks/games/levels.h"

int main(int count, char** arguments) try {
  namespace games = lyceum::games;
  games::PrintLevelLadder(games::CheckersEntry(), *games::checkers::OpenAt(""),
                          count > 1 ? std::stoi(arguments[1]) : 200,
                          count > 2 ? std::stoi(arguments[2]) : 2);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
