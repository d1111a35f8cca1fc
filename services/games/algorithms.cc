#include "services/games/algorithms.h"

namespace lyceum::games {

const std::vector<AlgorithmEntry>& Algorithms() {
  static const std::vector<AlgorithmEntry> algorithms = {
      {{"alphabeta",
        "In a game of two players without chance: iterative deepening with a transposition table, "
        "move ordering, quiescence and threads. In any other, the textbook form."},
       Algorithm::kAlphaBeta},
      {{"textbook-alphabeta",
        "Alpha-beta with moves in their listed order. It cuts when alpha reaches beta, and "
        "searches chance nodes in full."},
       Algorithm::kTextbookAlphaBeta},
      {{"minimax",
        "Every line to the given depth, against any number of opponents. With chance nodes it is "
        "expectiminimax."},
       Algorithm::kMinimax},
      {{"expectimax",
        "Averages over the opponents' moves, uniformly unless the game's options state a "
        "distribution."},
       Algorithm::kExpectimax},
      {{"star1", "Expectiminimax that also prunes at chance nodes, from the bounds on values."},
       Algorithm::kStar1},
      {{"star2", "As star1, after probing one move under each outcome."}, Algorithm::kStar2},
      {{"filtered",
        "Expectiminimax with forward pruning: each depth keeps only the moves that are nearly "
        "best, "
        "and below the root players follow the evaluator. Without any budget, it is star2."},
       Algorithm::kFiltered},
      {{"mcts",
        "Monte Carlo tree search with random playouts and a solver. Its budget is time or nodes."},
       Algorithm::kMcts},
  };
  return algorithms;
}

}  // namespace lyceum::games
