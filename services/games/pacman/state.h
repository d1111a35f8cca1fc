#pragma once

#include <span>

#include "services/games/pacman/maze.h"

namespace lyceum::games::pacman {

inline constexpr size_t kMaxGhosts = 8;

inline constexpr int kFoodPoints = 10;
inline constexpr int kWinPoints = 500;
inline constexpr int kGhostPoints = 200;
inline constexpr int kCaughtPoints = -500;
inline constexpr int kScaredMoves = 40;

struct Ghost {
  CellId cell = 0;  // Between two cells, the one that it has left.
  Direction heading : 7 = kStop;
  bool is_between : 1 = false;
  uint8_t scared_moves = 0;
};

struct State {
  CellSet pellets{};  // Food and capsules.
  std::array<Ghost, kMaxGhosts> ghosts{};
  int32_t score = 0;
  CellId pacman = 0;
  uint16_t food_left = 0;
  uint16_t capsules_left = 0;
  uint8_t turn = 0;  // Pacman is 0, and the ghosts count from 1.
  bool is_caught = false;
};

// What a position holds besides its state.
struct Layout {
  Maze maze;
  CellSet capsules{};  // Which pellets are capsules, whether or not they have been eaten.
  std::vector<CellId> ghost_starts;

  std::span<const Ghost> GhostsOf(const State& state) const {
    return {state.ghosts.data(), ghost_starts.size()};
  }
  Spot SpotOf(const Ghost& ghost) const {
    return maze.SpotOf(ghost.cell).Toward(ghost.heading, ghost.is_between ? 1 : 0);
  }
  // From between two cells, the one to the north or east.
  CellId NearestCell(const Ghost& ghost) const {
    const bool is_ahead = ghost.is_between && (ghost.heading == kNorth || ghost.heading == kEast);
    return is_ahead ? maze.Next(ghost.cell, ghost.heading) : ghost.cell;
  }
};

}  // namespace lyceum::games::pacman
