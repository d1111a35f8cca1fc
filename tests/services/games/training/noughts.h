// A learner for 3 by 3 tic-tac-toe, whose perfect play is known.
#pragma once

#include "services/games/tictactoe/tictactoe.h"
#include "services/games/training/network_evaluator.h"

namespace lyceum::games {

struct Noughts : LearnerDefaults {
  using Rules = TicTacToe;
  static constexpr size_t kCells = 9;

  static Description Describe() { return {"network", "Learnt by self-play."}; }
  static std::vector<Encoding> Encodings() {
    return {{{"cells", "The mover's mark, or the other's, on each cell."},
             std::vector(kCells, learning::Feature::Choice(2))}};
  }
  static void Encode(size_t /*encoding*/, const Rules& /*game*/, const Rules::State& state,
                     learning::Levels& levels) {
    const Player mover = Rules::ToMove(state);
    for (size_t cell = 0; cell < kCells; ++cell)
      levels[cell] = state.marks[mover][cell] ? 1 : (state.marks[1 - mover][cell] ? 2 : 0);
  }
};

}  // namespace lyceum::games
