#include "services/games/position_of.h"
#include "services/games/registry.h"
#include "services/games/tictactoe/tictactoe.h"

namespace lyceum::games {

GameEntry TicTacToeEntry() { return EntryFor<TicTacToe, OpenLines>(); }

}  // namespace lyceum::games
