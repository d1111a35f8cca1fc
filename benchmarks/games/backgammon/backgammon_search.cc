// Usage: backgammon_search GAMES_DATA EVALUATOR_OR_MODEL DEPTH ALGORITHM...
// Prints each algorithm's speed, and the mean equity that its plays lose by GNU Backgammon's count.
#include <fmt/core.h>

#include <cmath>

#include "benchmarks/games/backgammon/reference.h"
#include "benchmarks/games/evaluators.h"

namespace lyceum::games {
namespace {

void Measure(const std::vector<Decision>& decisions, const SearchSettings& settings) {
  double sum = 0;
  double squares = 0;
  double in_races = 0;
  double nodes = 0;
  Context loading;  // The first search loads the shipped model.
  test::Must(decisions.front().position->Search(settings, loading, {}));
  Context context;
  for (const Decision& decision : decisions) {
    const Analysis analysis = test::Must(decision.position->Search(settings, context, {}));
    double best = -kInfinity;
    for (const auto& [id, equity] : decision.equities) best = std::max(best, equity);
    const double loss = best - decision.equities.at(decision.After(analysis.best[0].moves[0]));
    sum += loss;
    squares += loss * loss;
    in_races += decision.has_contact ? 0 : loss;
    nodes += static_cast<double>(analysis.nodes);
  }
  const double seconds = context.CpuSeconds();
  const auto count = static_cast<double>(decisions.size());
  const auto races =
      static_cast<double>(std::ranges::count(decisions, false, &Decision::has_contact));
  fmt::print("{}: loss {:.4f} (error {:.4f}; {:.4f} in races), {:.0f} nodes and {:.3f} ms a move\n",
             settings.algorithm, sum / count, std::sqrt(squares - sum * sum / count) / count,
             in_races / races, nodes / count, 1000 * seconds / count);
}

}  // namespace
}  // namespace lyceum::games

int main(int argc, char** argv) try {
  if (argc < 5) {
    throw std::invalid_argument(
        "usage: backgammon_search GAMES_DATA EVALUATOR_OR_MODEL DEPTH ALGORITHM...");
  }
  const auto decisions = lyceum::games::ReadDecisions(argv[1]);
  auto settings = SearchBy(lyceum::games::BackgammonEntry(), argv[2]);
  settings.limits.depth = std::stoi(argv[3]);
  for (int i = 4; i < argc; ++i) {
    settings.algorithm = argv[i];
    lyceum::games::Measure(decisions, settings);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
