// Usage: pacman_corpus GAMES_DATA
// Checks the values and successor counts of search_values.tsv, and that every layout can be read.
#include <fmt/core.h>

#include <cmath>
#include <sstream>

#include "benchmarks/games/pacman/layouts.h"

namespace lyceum::games {
namespace {

struct Row {
  std::string layout;
  std::string ghosts;
  int depth = 0;
  double minimax = 0;
  double expectimax = 0;
  uint64_t successors = 0;
};

bool Agrees(const std::filesystem::path& folder, const Row& row) {
  const PositionPtr position = OpenLayout(folder / (row.layout + ".lay"), {{"ghosts", row.ghosts}});
  bool agrees = true;
  for (const std::string algorithm : {"minimax", "expectimax", "alphabeta"}) {
    Context context;
    const Analysis found =
        test::Must(position->Search({algorithm, "score", {.depth = row.depth}}, context, {}));
    const double value = algorithm == "expectimax" ? row.expectimax : row.minimax;
    agrees = agrees && std::abs(found.best[0].value - value) < 1e-6 &&
             (algorithm == "alphabeta" || found.nodes - 1 == row.successors);
  }
  fmt::print("{} at depth {}: {}\n", row.layout, row.depth, agrees ? "agrees" : "MISMATCH");
  return agrees;
}

bool CheckAll(const std::filesystem::path& folder) {
  std::istringstream table(test::Contents(folder / "search_values.tsv"));
  table.ignore(1000, '\n');
  int rows = 0;
  int agreed = 0;
  for (Row row; table >> row.layout >> row.ghosts >> row.depth >> row.minimax >> row.expectimax >>
                row.successors;
       ++rows) {
    agreed += Agrees(folder, row) ? 1 : 0;
  }
  int layouts = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".lay" && OpenLayout(file.path())) ++layouts;
  }
  fmt::print("{} of {} rows agree; {} layouts read\n", agreed, rows, layouts);
  return rows > 0 && agreed == rows && table.eof();
}

}  // namespace
}  // namespace lyceum::games

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: pacman_corpus GAMES_DATA");
  return lyceum::games::CheckAll(std::filesystem::path(argv[1]) / "pacman") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
