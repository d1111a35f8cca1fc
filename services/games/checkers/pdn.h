// Portable Draughts Notation. Of a game, only its start and its main line are kept.
#pragma once

#include "services/games/game.h"

namespace lyceum::games::checkers {

// Checks that moves look like moves, but not that they are legal.
absl::StatusOr<std::vector<Record>> ReadPdn(const SourceText& source);
// `payoff` is Black's, and "1-0" is a win for Black.
std::string WritePdn(const Record& record, std::optional<double> payoff);

}  // namespace lyceum::games::checkers
