// Tic-tac-toe on m columns and n rows, won by k or more in a line. X moves first.
//
// A cell is a column letter and a row number, from a1 at the top left. A position is its rows from
// the top, separated by '/': "x.o/.x./...".
#pragma once

#include <bitset>
#include <cstdlib>

#include "services/core/fixed_list.h"
#include "services/games/game.h"

namespace lyceum::games {

class TicTacToe : public GameDefaults {
 public:
  static constexpr int kMaxSide = 15;
  static constexpr size_t kMaxCells = size_t{kMaxSide} * kMaxSide;
  static constexpr bool kIsDuel = true;
  static constexpr size_t kMoveKeys = kMaxCells;

  struct State {
    std::array<std::bitset<kMaxCells>, 2> marks;  // By player, then by row * columns + column.
    uint64_t hash = 0;
    int count = 0;
    bool is_won = false;  // By the player who moved last.
    // Each stretch of k cells that holds one player's marks alone counts the cube of their number.
    int promise = 0;
  };
  using Move = uint8_t;
  using Moves = FixedList<Move, kMaxCells>;

  static Description Describe();
  static std::span<const Level> Levels();
  static absl::StatusOr<Opened<TicTacToe, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"x", "o"}; }

  bool IsOver(const State& state) const { return state.is_won || state.count == columns_ * rows_; }
  static double Payoff(const State& state) {
    return state.is_won ? (ToMove(state) == 1 ? 1 : -1) : 0;
  }
  static Player ToMove(const State& state) { return state.count % 2; }
  void LegalMoves(const State& state, Moves& moves) const;
  State After(const State& state, Move move) const { return Marked(state, move, ToMove(state)); }
  static uint64_t Hash(const State& state) { return state.hash; }
  static size_t MoveKey(Move move) { return move; }

  std::string PositionText(const State& state) const;
  std::string MoveText(const State& state, Move move) const;
  absl::StatusOr<Move> ParseMove(const State& state, std::string_view text) const;
  Board Draw(const State& state) const;

 private:
  TicTacToe(int columns, int rows, int length) : columns_(columns), rows_(rows), length_(length) {}

  State Marked(State state, int cell, Player player) const;
  absl::StatusOr<State> Place(std::string_view cells) const;

  int columns_;
  int rows_;
  int length_;
};

struct OpenLines {
  static Description Describe() {
    return {"lines", "Weighs the lines that each player can still complete."};
  }

  explicit OpenLines(const TicTacToe& /*game*/) {}
  double operator()(const TicTacToe::State& state) const {
    return 0.9 * state.promise / (std::abs(state.promise) + 100.0);
  }
};

}  // namespace lyceum::games
