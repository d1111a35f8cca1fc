// Positions as PDN writes them: "B:W18,24,K10:B12,16,K22".
#pragma once

#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

// Takes ranges, any order, either case, blanks, R for Black, a final dot, and a whole FEN tag.
// Published problems have men on their last row; such a man stays a man, and cannot move.
absl::StatusOr<State> ReadFen(std::string_view text);
std::string WriteFen(const State& state);

}  // namespace lyceum::games::checkers
