#pragma once

#include "services/games/match.h"

namespace lyceum::games {

struct ReviewedChoice {
  size_t ply;  // From 1.
  Player player;
  double sign;  // Turns the values into that player's.
  Variation<std::string> played;
  Variation<std::string> best;

  double loss() const { return sign * (best.value - played.value); }
};

// Rates every move that a player chose against all the others in its position. A move that is
// illegal is refused before any search. If the context stops, the list ends there.
absl::StatusOr<std::vector<ReviewedChoice>> ReviewGame(const Position& start,
                                                       std::span<const std::string> moves,
                                                       const Contestant& reviewer,
                                                       Context& context);

}  // namespace lyceum::games
