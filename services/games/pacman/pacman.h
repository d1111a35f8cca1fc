// Pacman by the rules of UC Berkeley's teaching projects. Pacman is player 0, and each ghost then
// moves in turn. The payoff is the game's score, and one depth is a move by everybody.
#pragma once

#include "services/core/fixed_list.h"
#include "services/games/game.h"
#include "services/games/pacman/state.h"

namespace lyceum::games {

class Pacman : public GameDefaults {
 public:
  enum class GhostKind : uint8_t { kRandom, kDirectional, kAdversarial };
  using State = pacman::State;
  using Move = pacman::Direction;
  using Moves = FixedList<Move, 8>;

  static constexpr double kMistake = 25;

  static Description Describe();
  static std::span<const Level> Levels();
  static absl::StatusOr<Opened<Pacman, State>> Open(const Setup& setup);
  std::vector<std::string> PlayerNames() const;
  std::string_view DefaultAlgorithm() const { return IsModelled(1) ? "expectimax" : "alphabeta"; }
  const pacman::Layout& layout() const { return layout_; }
  GhostKind ghost_kind() const { return kind_; }

  static bool IsOver(const State& state) { return state.is_caught || state.food_left == 0; }
  static double Payoff(const State& state) { return state.score; }
  ValueBounds Bounds(const State& state) const;
  static Player ToMove(const State& state) { return state.turn; }
  bool IsModelled(Player player) const { return player > 0 && kind_ != GhostKind::kAdversarial; }
  bool UsesDepth(const State& state) const { return state.turn == ghost_count_; }

  void LegalMoves(const State& state, Moves& moves) const {
    pacman::ForEachDirection(Choices(state), [&](Move move) { moves.push_back(move); });
  }
  void Probabilities(const State& state, const Moves& moves, std::span<double> out) const {
    GameDefaults::Probabilities(state, moves, out);
    if (kind_ == GhostKind::kDirectional && state.turn > 0 && moves.size() > 1)
      FavourDirectMoves(state, moves, out);
  }
  State After(const State& state, Move move) const {
    State next = state;
    if (state.turn == 0) {
      MovePacman(next, move);
    } else {
      MoveGhost(next, state.turn - 1, move);
    }
    next.turn = UsesDepth(state) ? 0 : state.turn + 1;
    return next;
  }
  uint64_t Hash(const State& state) const;

  std::string PositionText(const State& state) const;
  static std::string MoveText(const State& state, Move move);
  absl::StatusOr<Move> ParseMove(const State& state, std::string_view text) const;
  Board Draw(const State& state) const;

 private:
  Pacman(pacman::Layout layout, GhostKind kind)
      : layout_(std::move(layout)), ghost_count_(layout_.ghost_starts.size()), kind_(kind) {}

  pacman::Directions Choices(const State& state) const {
    constexpr pacman::Directions kStay = 1 << pacman::kStop;
    if (state.turn == 0) return layout_.maze.Exits(state.pacman) | kStay;
    const pacman::Ghost& ghost = state.ghosts[state.turn - 1];
    if (ghost.is_between) return 1 << ghost.heading;
    const pacman::Directions onward = layout_.maze.Onward(ghost.cell, ghost.heading);
    return onward != 0 ? onward : kStay;  // It is walled in.
  }

  void MovePacman(State& state, Move move) const {
    state.pacman = layout_.maze.Next(state.pacman, move);
    --state.score;
    if (Test(state.pellets, state.pacman)) EatPellet(state);
    for (size_t i = 0; i < ghost_count_; ++i) Meet(state, i);
  }

  void EatPellet(State& state) const {
    Clear(state.pellets, state.pacman);
    if (Test(layout_.capsules, state.pacman)) {
      --state.capsules_left;
      for (size_t i = 0; i < ghost_count_; ++i) state.ghosts[i].scared_moves = pacman::kScaredMoves;
    } else {
      state.score += pacman::kFoodPoints + (--state.food_left == 0 ? pacman::kWinPoints : 0);
    }
  }

  void MoveGhost(State& state, size_t index, Move move) const {
    pacman::Ghost ghost = state.ghosts[index];
    ghost.heading = move;
    ghost.is_between = ghost.scared_moves > 0 && !ghost.is_between && move != pacman::kStop;
    if (!ghost.is_between) ghost.cell = layout_.maze.Next(ghost.cell, move);
    if (ghost.scared_moves == 1) ghost = {layout_.NearestCell(ghost), move};
    if (ghost.scared_moves > 1) --ghost.scared_moves;
    state.ghosts[index] = ghost;
    Meet(state, index);
  }

  // Contact is a distance of at most half a cell.
  void Meet(State& state, size_t index) const {
    pacman::Ghost& ghost = state.ghosts[index];
    if (ghost.cell != state.pacman &&
        (!ghost.is_between || layout_.maze.Next(ghost.cell, ghost.heading) != state.pacman)) {
      return;
    }
    if (ghost.scared_moves > 0) {
      state.score += pacman::kGhostPoints;
      ghost = {layout_.ghost_starts[index]};
    } else if (state.food_left > 0) {
      state.score += pacman::kCaughtPoints;
      state.is_caught = true;
    }
  }

  void FavourDirectMoves(const State& state, const Moves& moves, std::span<double> out) const;

  pacman::Layout layout_;
  size_t ghost_count_;
  GhostKind kind_;
};

}  // namespace lyceum::games
