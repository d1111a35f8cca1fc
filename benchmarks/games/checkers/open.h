#pragma once

#include "services/games/registry.h"
#include "tests/support/scratch.h"

namespace lyceum::games::checkers {

// Without the endgame databases.
inline PositionPtr OpenAt(std::string_view fen) {
  const GameEntry game = CheckersEntry();
  const OptionValues options = test::Must(OptionValues::Parse(game.description, {}));
  return test::Must(game.open({fen, options}));
}

}  // namespace lyceum::games::checkers
