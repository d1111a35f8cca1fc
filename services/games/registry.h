#pragma once

#include <vector>

#include "services/games/position.h"

namespace lyceum::games {

const std::vector<GameEntry>& Games();

// Each is defined in its game's entry.cc.
GameEntry TreeEntry();
GameEntry TicTacToeEntry();
GameEntry Connect4Entry();
GameEntry CheckersEntry();
GameEntry PacmanEntry();
GameEntry BackgammonEntry();
GameEntry GoEntry();
GameEntry DominoesEntry();

}  // namespace lyceum::games
