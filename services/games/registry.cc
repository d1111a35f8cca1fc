#include "services/games/registry.h"

namespace lyceum::games {

const std::vector<GameEntry>& Games() {
  static const std::vector<GameEntry> games = {
      Connect4Entry(),    //
      CheckersEntry(),    //
      BackgammonEntry(),  //
      GoEntry(),          //
      DominoesEntry(),    //
      PacmanEntry(),      //
      TicTacToeEntry(),   //
      TreeEntry(),
  };
  return games;
}

}  // namespace lyceum::games
