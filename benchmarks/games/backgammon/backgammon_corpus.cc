// Usage: backgammon_corpus GAMES_DATA
// Checks that the legal plays lead to just the positions that GNU Backgammon lists.
#include <fmt/core.h>

#include "benchmarks/games/backgammon/reference.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: backgammon_corpus GAMES_DATA");
  const std::vector<lyceum::games::Decision> decisions = lyceum::games::ReadDecisions(argv[1]);
  size_t agreed = 0;
  for (const auto& decision : decisions) {
    std::vector<std::string> ours;
    for (const auto& move : decision.position->LegalMoves())
      ours.push_back(decision.After(move.text));
    std::ranges::sort(ours);
    if (std::ranges::equal(ours, decision.equities, {}, {},
                           [](auto& entry) { return entry.first; })) {
      ++agreed;
    } else {
      fmt::print("MISMATCH {}\n", decision.position->Text(std::nullopt));
    }
  }
  fmt::print("legal plays: {} of {} positions agree\n", agreed, decisions.size());
  return agreed > 0 && agreed == decisions.size() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
