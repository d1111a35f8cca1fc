// The positions of moves_2ply.jsonl, each with GNU Backgammon's equity for every play.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "services/games/registry.h"
#include "tests/support/scratch.h"

namespace lyceum::games {

struct Decision {
  PositionPtr position;
  bool has_contact;
  std::map<std::string, double> equities;  // By the Position ID after the play.

  std::string After(const std::string& move) const {
    const PositionPtr next = position->Clone();
    test::Must(next->Play(move));
    return next->Text(std::nullopt);
  }
};

inline std::vector<Decision> ReadDecisions(const std::filesystem::path& games_data) {
  std::istringstream lines(test::Contents(games_data / "backgammon/moves_2ply.jsonl"));
  std::vector<Decision> decisions;
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json json = nlohmann::json::parse(line);
    std::string text = json.at("position_id").get<std::string>() + " ";
    for (const nlohmann::json& die : json.at("dice")) text += die.dump();
    decisions.push_back({test::Must(BackgammonEntry().open({text, {}})),
                         json.at("contact").get<bool>(),
                         json.at("equity").get<std::map<std::string, double>>()});
  }
  return decisions;
}

}  // namespace lyceum::games
