// Moves as PDN writes them: "11-15", "15x22" and "10x17x26".
#pragma once

#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

// The length of the sign between two squares that the text starts with, or zero.
size_t SeparatorLength(std::string_view text);

// A capture may leave out squares on its way, as long as only one capture fits.
absl::StatusOr<Move> ReadMove(const State& state, std::string_view text);
// With every square on the way.
std::string WriteMove(Move move);

}  // namespace lyceum::games::checkers
