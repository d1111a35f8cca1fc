// The games between people in the games data folder.
#pragma once

#include "absl/strings/str_split.h"
#include "services/games/prediction/throws.h"
#include "tests/support/scratch.h"

namespace lyceum::games::prediction {

struct Halves {
  std::vector<std::vector<Throw>> tuning;    // Both players of the first, third, ... pair.
  std::vector<std::vector<Throw>> held_out;  // Those of the other pairs.
};

inline Halves ReadPeople(const ThrowGame& game, const std::string& data) {
  const std::vector<std::string> lines =
      absl::StrSplit(test::Contents(data + "/rps/human_pairs.tsv"), '\n', absl::SkipEmpty());
  Halves halves;
  for (size_t pair = 1; pair < lines.size(); ++pair) {
    const std::vector<std::string> cells = absl::StrSplit(lines[pair], '\t');
    for (const size_t player : {1, 2})
      (pair % 2 == 1 ? halves.tuning : halves.held_out)
          .push_back(test::Must(game.Parse(cells.at(player))));
  }
  if (halves.held_out.empty()) throw std::runtime_error("no games in " + data);
  return halves;
}

}  // namespace lyceum::games::prediction
