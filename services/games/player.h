// Choosing a move: by a search within a budget, at a level, or by the game's own probabilities.
#pragma once

#include "services/core/random.h"
#include "services/games/position.h"

namespace lyceum::games {

struct PlayerSettings {
  SearchSettings search;
  int level = 0;  // From 1; zero for none.
};

// By the game's probabilities where it has them, and otherwise uniformly.
std::string DrawMove(const Position& position, Random& random);

// The game must not be over. A move that was drawn at random has no depth and no value.
absl::StatusOr<Analysis> ChooseMove(const GameEntry& game, const Position& position,
                                    PlayerSettings settings, Context& context,
                                    const DepthListener<std::string>& on_depth = {});

struct ExactValue {
  double value;  // For the player to move; where chance is to move, for player 0.
  double score;  // The same in the game's usual units.
};

// Solves positions one after another, keeping what the game's solver learns.
class ExactSolver {
 public:
  ExactSolver(const SolveOptions& options, Context& context)
      : options_(options), context_(context) {}

  // Nothing if the context stops, or if the game goes on beyond the deepest search.
  absl::StatusOr<std::optional<ExactValue>> Solve(const Position& position);

 private:
  absl::StatusOr<std::optional<double>> SearchToTheEnd(const Position& position);

  SolveOptions options_;
  Context& context_;
  std::any solver_;
};

}  // namespace lyceum::games
