#pragma once

#include "services/games/registry.h"
#include "tests/support/scratch.h"

namespace lyceum::games {

// A .lay file, or the name of a built-in layout.
inline PositionPtr OpenLayout(const std::string& layout, const OptionTexts& options = {}) {
  const GameEntry game = PacmanEntry();
  const std::string text = layout.ends_with(".lay") ? test::Contents(layout) : layout;
  return test::Must(game.open({text, test::Must(OptionValues::Parse(game.description, options))}));
}

}  // namespace lyceum::games
