// Berkeley's layout format: '%' is a wall, '.' food, 'o' a capsule, 'P' Pacman, 'G' or '1' to '4' a
// ghost, and anything else empty. The first row sets the width.
#pragma once

#include <optional>

#include "services/core/errors.h"
#include "services/games/pacman/state.h"

namespace lyceum::games::pacman {

struct Scene {
  Layout layout;
  State state;
};

// Rows end at a line break or a '/'. Every ghost is in the layout's list of starts, in the order
// of play, and none is yet in the state.
absl::StatusOr<Scene> ReadGrid(std::string_view text);

// Rows from the top, without the ghosts.
std::vector<std::string> GridOf(const Layout& layout, const State& state);

// The text of one of Lyceum's own layouts, or of the first if the name is empty.
absl::StatusOr<std::string_view> NamedLayout(std::string_view name);

}  // namespace lyceum::games::pacman
