#include "services/games/connect4/connect4.h"

namespace lyceum::games {

Description Connect4::Describe() {
  return {"connect4",
          "Connect Four on 7 columns and 6 rows. A move is a column from 1 to 7, and a position is "
          "the columns played, like 4453."};
}

std::span<const Level> Connect4::Levels() {
  static constexpr std::array<Level, 10> kLevels = {{{20, 0.95},
                                                     {40, 0.68},
                                                     {60, 0.45},
                                                     {100, 0.28},
                                                     {200, 0.16},
                                                     {400, 0.08},
                                                     {1000, 0.04},
                                                     {3000, 0.01},
                                                     {25'000, 0},
                                                     {300'000, 0}}};
  return kLevels;
}

Verdict Connect4::BookVerdict(const State& state) {
  const int score = connect4::BookScore(state.stones);
  if (score == 0) return {0, 0};
  const Player winner = score > 0 ? ToMove(state) : 1 - ToMove(state);
  const int stones_at_end = connect4::kCells + 1 - 2 * std::abs(score) + winner;
  return {score > 0 ? 1 : -1, stones_at_end - state.count};
}

std::optional<double> Connect4::Solver::Score(const Connect4& /*game*/, const State& state) {
  if (IsOver(state)) return state.is_won ? -connect4::ScoreOfWinAt(state.count - 1) : 0;
  if (options_.use_book && state.count <= connect4::kBookPlies)
    return connect4::BookScore(state.stones);
  return search_.Score(state.stones);
}

}  // namespace lyceum::games
