// Usage: go_corpus GAMES_DATA
// Checks the end of each SGF game against GNU Go: stones, captures, turn and legal points.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/str_split.h"
#include "services/games/go/go.h"
#include "tests/support/scratch.h"

namespace lyceum::games {
namespace {

bool Agrees(const std::string& sgf, const nlohmann::json& expected) {
  const auto [game, state] = test::Must(Go::Open({sgf, {}}));
  std::map<std::string, std::set<std::string>> points;
  for (const std::vector<Cell>& row : game.Draw(state).rows) {
    for (const Cell& cell : row) points[cell.piece].insert(cell.name);
  }
  Go::Moves moves;
  game.LegalMoves(state, moves);
  bool agrees = expected["legal_points"] == moves.size() - 1 &&
                expected["to_move"] == Go::PlayerNames()[state.to_move];
  for (const go::Color color : {go::kBlack, go::kWhite}) {
    const std::string name = Go::PlayerNames()[color];
    const std::set<std::string> stones = absl::StrSplit(expected[name].get<std::string>(), ' ');
    agrees = agrees && points[name] == stones &&
             expected["captured_by_" + name] == state.captured_by[color];
  }
  return agrees;
}

}  // namespace
}  // namespace lyceum::games

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: go_corpus GAMES_DATA");
  const auto read = [&](const std::string& name) {
    return lyceum::test::Contents(fmt::format("{}/go/{}", argv[1], name));
  };
  const auto games = nlohmann::json::parse(read("final_positions.json"));
  size_t agreed = 0;
  for (const auto& [name, expected] : games.items()) {
    if (lyceum::games::Agrees(read(name), expected)) {
      ++agreed;
    } else {
      fmt::print("MISMATCH {}\n", name);
    }
  }
  fmt::print("final positions: {} of {} games agree\n", agreed, games.size());
  return agreed > 0 && agreed == games.size() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
