// Pascal Pons's test sets: a position and its score on each line.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "services/games/registry.h"
#include "tests/support/scratch.h"

namespace lyceum::games::connect4 {

struct Example {
  std::string moves;
  int score = 0;
};

inline std::vector<Example> ReadTestSet(const std::filesystem::path& file, size_t max_lines) {
  std::ifstream lines(file);
  std::vector<Example> examples;
  for (Example each; examples.size() < max_lines && lines >> each.moves >> each.score;)
    examples.push_back(each);
  if (examples.empty()) throw std::runtime_error("no positions in " + file.string());
  return examples;
}

// Solves them as one request would.
inline int CountWrongScores(const std::vector<Example>& examples, SolveOptions options,
                            Context& context) {
  const GameEntry game = Connect4Entry();
  const OptionValues defaults = test::Must(OptionValues::Parse(game.description, {}));
  std::any solver;
  int wrong = 0;
  for (const Example& each : examples) {
    const PositionPtr position = test::Must(game.open({each.moves, defaults}));
    if (position->Score(solver, options, context) == each.score) continue;
    fmt::print(stderr, "{} should score {}\n", each.moves, each.score);
    ++wrong;
  }
  return wrong;
}

}  // namespace lyceum::games::connect4
