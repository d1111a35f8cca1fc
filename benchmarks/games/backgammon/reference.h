// The positions of moves_2ply.jsonl, each with GNU Backgammon's equity for every play.
#pragma once

#include <boost/property_tree/json_parser.hpp>
#include <map>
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
    std::istringstream stream(line);
    boost::property_tree::ptree json;
    boost::property_tree::read_json(stream, json);
    std::string text = json.get<std::string>("position_id") + " ";
    for (const auto& [key, die] : json.get_child("dice")) text += die.data();
    Decision& decision = decisions.emplace_back(
        Decision{test::Must(BackgammonEntry().open({text, {}})), json.get<bool>("contact")});
    for (const auto& [id, equity] : json.get_child("equity"))
      decision.equities[id] = equity.get_value<double>();
  }
  return decisions;
}

}  // namespace lyceum::games
