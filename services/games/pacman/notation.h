// A game in progress is one line: the grid, with '/' between rows and '_' for an empty cell, and
// then fields after ';':
//   %%%%%%/%_P_.%/%%%%%%;score=-1;turn=1;ghost=3.5,1,West,12,4,1
// A ghost is its x and y, heading, scared moves left, and the x and y of its start. A lost game
// ends in ";caught".
#pragma once

#include "services/games/pacman/layout_file.h"

namespace lyceum::games::pacman {

// That line, a layout, or a layout's name. Ghosts beyond the limit are left out.
absl::StatusOr<Scene> ReadScene(std::string_view text, std::optional<size_t> ghost_limit);
std::string WriteScene(const Layout& layout, const State& state);

// In any letter case; N, S, E and W will do.
std::optional<Direction> ParseDirection(std::string_view text);

}  // namespace lyceum::games::pacman
